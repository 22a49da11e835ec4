/* SFTP version 3: draft-ietf-secsh-filexfer-02, and the extensions in OpenSSH's PROTOCOL. */
#include <unix.h>
#include <ssh/wire.h>
#include <sftpd11/system.h>

#define	PACKET		34000L		/* the most bytes after a length */
#define	LARGEST		0x7fffffffL	/* of a file's size, and of a time */
#define	HANDLES		16
#define	ACCOUNT		32		/* the most characters in the name of a user or a group */

/* Replies. */
#define	FXP_VERSION	2
#define	FXP_STATUS	101
#define	FXP_HANDLE	102
#define	FXP_DATA	103
#define	FXP_NAME	104
#define	FXP_ATTRS	105
#define	FXP_EXTENDED_REPLY 201

/* A request's routine gives 0 for success, an errno, or one of these. */
#define	REPLIED		(-1)		/* it has sent its own reply */
#define	AT_END		(-2)
#define	MALFORMED	(-3)
#define	UNSUPPORTED	(-4)
#define	BAD_HANDLE	(-5)
#define	NOT_REGULAR	(-6)
#define	LONG_NAME	(-7)
#define	LONG_PATH	(-8)
#define	EIGHTH_BIT	(-9)
#define	OUT_OF_RANGE	(-10)
#define	MOVED		(-11)
#define	RESULT(call)	((call) < 0 ? errno : 0)

struct handle {
	int	serial;			/* 0 if it is free */
	int	fd;
	DIR	*directory;		/* or NULL */
	int	appends;
	int	failure;		/* why what was written is not all there */
	char	path[MAXPATHLEN];
};

#define	HAS_SIZE	1
#define	HAS_OWNER	2
#define	HAS_MODE	4
#define	HAS_TIMES	8
#define	MODE_OR(usual)	(request.has & HAS_MODE ? request.mode : (usual))

/* The fields of the request in hand.  A size or an offset past LARGEST is negative. */
extern struct request {
	u32	id, number;
	char	*path[2];
	struct handle *handle;
	long	offset;
	char	*data[2];
	unsigned size[2];
	int	has;			/* which attributes: */
	long	length;
	u32	uid, gid, atime, mtime;
	int	mode;
} request;

/* main.c */
extern int packet[];

/* request.c */
int	request_serve P((int type));
void	request_extensions P((void));

/* reply.c */
void	reply_start P((int type));
void	reply_start_in P((char *room, unsigned size, int type));
unsigned reply_room P((void));
int	reply_send P((void));
void	reply_status P((int result));
void	complain P((char *cause));

/* files.c */
struct handle *handle_find P((char *name, unsigned size));
int	transfer P((int (*call)(), int fd, char *bytes, unsigned size, unsigned *done));
int	do_open(), do_opendir(), do_close(), do_read(), do_write(), do_fsync(), do_limits();

/* attributes.c */
long	get_wide P((void));
void	put_wide P((long value));
void	get_attributes P((void));
void	put_attributes P((struct stat *status));
int	do_stat(), do_lstat(), do_fstat(), do_setstat(), do_fsetstat(), do_statvfs();

/* names.c */
int	do_remove(), do_mkdir(), do_rmdir(), do_rename(), do_posix_rename();
int	do_hardlink(), do_symlink(), do_readlink(), do_realpath(), do_expand_path();

/* paths.c */
int	path_check P((char *path));
int	path_join P((char *path, char *name));
int	path_of_link P((char *target, char *link));
int	path_resolve P((char *whole, char *path));

/* listing.c */
int	do_readdir();

/* accounts.c */
char	*user_name P((u32 uid)), *group_name P((u32 gid)), *user_home P((char *name));
int	do_users_groups();
