/*
 * sshd11: see its man page.  The connection's process keeps its privilege, and alone holds keys.
 * All that is done for a user is done by a child that has wiped them and become that user.
 */
#include <ssh/ssh.h>
#include <sshd11/signature.h>

/* main.c */
#define	FOLDER_MOST	100
extern char peer[];			/* where the connection comes from */
extern char program_folder[];
extern char *own_home;			/* from -r, or NULL */
extern int child_has_news;		/* SIGCHLD has come */
int	sshd_fork P((void));
void	close_from P((int fd));

/* log.c */
void	log_open P((void));
void	log_event P((char *event, char *subject, char *detail));

/* exchange.c */
extern char host_pair[];

/* serial.c */
void	serial_open P((char *name));
int	serial_speed P((char *baud));
int	serial_start P((int speed));
void	serial_end P((void));
void	serial_settle P((void));

/* account.c */
#define	NAME_MOST	15
extern struct account {
	char	name[NAME_MOST + 1], home[FOLDER_MOST + 1], shell[64];
	unsigned short uid, gid;
} account;
char	*account_find P((char *name));
int	account_become P((void));
int	account_has_usual_shell P((void));

/* authorized.c */
#define	MAY_LOG_IN	1
#define	MAY_HAVE_PTY	2
int	authorized_rights P((char *key));

/* login.c */
extern int login_rights;
void	login_take_place P((void));
void	login_serve P((char *key));

/* session.c */
void	session_serve P((void));
void	session_end P((void));

/* spawn.c */
#define	RUN_SHELL	0
#define	RUN_COMMAND	1
#define	RUN_SFTP	2
int	spawn P((int job, char *command, int wanted_pty));

/* pty.c */
extern int pty_master;			/* or -1 */
extern char pty_term[];
int	pty_open P((void));
void	pty_resize P((void));
void	pty_log_in P((void));
int	pty_enter P((void));
int	pty_is_drained P((void));
void	pty_close P((void));
