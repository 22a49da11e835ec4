/* What sftpd11 alone needs of 2.11BSD, beside unix.h. */

#define	EIO		5
#define	EMFILE		24
#define	MAXNAMLEN	63
#define	MAXSYMLINKS	8
#define	L_SET		0
#define	L_XTND		2
#define	TYPE(status)	((status).st_mode & S_IFMT)

struct direct {
	unsigned short	d_ino, d_reclen, d_namlen;
	char		d_name[MAXNAMLEN + 1];
};
typedef struct { int dd_fd; } DIR;		/* the rest is the library's */

struct statfs {
	short		f_type;
	unsigned short	f_flags;
	short		f_bsize, f_iosize;
	long		f_blocks, f_bfree, f_bavail;
	unsigned short	f_files, f_ffree;
	long		f_fsid[2], f_spare[5];
	char		f_mntonname[90], f_mntfromname[90];
};
#define	MNT_RDONLY	01
#define	MNT_NOSUID	010

/* The library's has more after these. */
struct tm	{ int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year; };

DIR	*opendir P((char *path));
struct direct *readdir P((DIR *directory));
void	closedir P((DIR *directory));
char	*getwd P((char *path));
int	statfs P((char *path, struct statfs *volume));
int	truncate P((char *path, long size));
void	sync P((void));
struct tm *localtime P((long *seconds));
