/* ssh11: see its man page. */
#include <ssh/ssh.h>

#define	EX_OWN		255		/* the status of its own failures, as ssh has it */
#define	HOST_MOST	100
#define	PATH_MOST	(MAXPATHLEN - 1)

/* main.c */
extern char *host, *user;
extern unsigned port;
void	say P((char *text));
void	complain P((char *name, char *cause));
void	die P((char *name, char *cause));
void	leave P((int status));
char	*own_file P((char *path, char *name));

/* connect.c */
void	connect_tcp P((void));
void	connect_command P((char *command));

/* hosts.c */
void	hosts_check P((char *key));

/* login.c */
extern char login_pair[];
void	login_read_key P((char *name));
void	login P((void));

/* terminal.c */
int	terminal_can_ask P((void));
void	terminal_show P((char *text));
void	terminal_ask P((char *question, int echoes, char *answer, unsigned size));
void	terminal_make_raw P((void));
void	terminal_restore P((void));

/* session.c */
#define	COMMAND_MOST	2000
void	session P((char **words, int wants_pty));
