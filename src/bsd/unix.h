/*
 * What our C needs of 2.11BSD's kernel and C library, whose own headers are not on every disk.
 * A modern compiler reads this too, and checks the calls that are declared with P.
 */
#ifdef	__STDC__
#define	P(arguments)	arguments
#else
#define	P(arguments)	()
#endif

#ifdef	pdp11
typedef	unsigned long u32;
#else
typedef	unsigned u32;
#endif

#define	NULL		0
#define	BYTE(c)		((c) & 0377)
#define	MIN(a, b)	((a) < (b) ? (a) : (b))

extern int errno;
#define	EPERM		1
#define	ENOENT		2
#define	EINTR		4
#define	EBADF		9
#define	EACCES		13
#define	EEXIST		17
#define	ENOTDIR		20
#define	EISDIR		21
#define	EINVAL		22
#define	EFBIG		27
#define	ENOSPC		28
#define	EPIPE		32
#define	EWOULDBLOCK	35
#define	ELOOP		62
#define	ENAMETOOLONG	63

/* Files. */
#define	MAXPATHLEN	256
#define	NOFILE		30
#define	O_RDONLY	0
#define	O_WRONLY	1
#define	O_RDWR		2
#define	O_NONBLOCK	04
#define	O_APPEND	010
#define	O_CREAT		01000
#define	O_TRUNC		02000
#define	O_EXCL		04000
#define	F_SETFL		4
#define	LOCK_EX		2
#define	LOCK_NB		4
#define	X_OK		1

struct stat {
	short		st_dev;
	unsigned short	st_ino, st_mode;
	short		st_nlink;
	unsigned short	st_uid, st_gid;
	short		st_rdev;
	long		st_size, st_atime;
	int		st_spare1;
	long		st_mtime;
	int		st_spare2;
	long		st_ctime;
	int		st_spare3;
	long		st_blksize, st_blocks;
	unsigned short	st_flags, st_spare4[3];
};
#define	S_IFMT		0170000
#define	S_IFCHR		0020000
#define	S_IFDIR		0040000
#define	S_IFBLK		0060000
#define	S_IFREG		0100000
#define	S_IFLNK		0120000
#define	S_IFSOCK	0140000

struct timeval	{ long tv_sec, tv_usec; };

int	access(), chdir(), chmod(), chown(), close(), dup(), dup2(), fchmod(), fchown(), fcntl();
int	flock(), fstat(), fsync(), ftruncate(), link(), lstat(), mkdir(), open(), pipe(), read();
int	readlink(), rename(), rmdir(), select(), stat(), symlink(), umask(), unlink(), utimes();
int	write();
long	lseek(), time();

/* Processes. */
#define	SIGHUP		1
#define	SIGINT		2
#define	SIGQUIT		3
#define	SIGKILL		9
#define	SIGSYS		12
#define	SIGPIPE		13
#define	SIGALRM		14
#define	SIGTERM		15
#define	SIGCONT		19
#define	SIGCHLD		20
#define	SIGXFSZ		25
#define	SIGWINCH	28
#define	NSIG		32
#define	SIG_DFL		((void (*)())0)
#define	SIG_IGN		((void (*)())1)
#define	WNOHANG		1
#define	NGROUPS		16
#define	RLIMIT_CORE	4

struct rlimit	{ long rlim_cur, rlim_max; };

int	alarm(), execl(), execve(), fork(), getgid(), getpgrp(), getpid(), getrlimit(), getuid();
int	kill(), killpg(), setgid(), setgroups(), setlogin(), setpgrp(), setpriority(), setrlimit();
int	getppid(), setuid(), sleep(), waitpid();
long	sigsetmask();
void	_exit(), (*signal())();
extern char **environ;

/* The C library. */
int	bcmp(), getopt(), strcasecmp(), strcmp(), strncmp();
unsigned strlen();
char	*getenv(), *index(), *rindex(), *strcat(), *strcpy(), *strerror(), *strncpy(), *strsep();
void	bcopy(), bzero();
int	sprintf P((char *text, const char *format, ...));
extern char *optarg;
extern int opterr, optind;
