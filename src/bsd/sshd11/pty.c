/*
 * A session's pseudo-terminal, and its lines in utmp and wtmp.  We hold the terminal's end open
 * too, or the kernel would throw away a command's last output when it exits.
 */
#include <sshd11/sshd.h>
#include <ssh/tty.h>

#define	TERM_MOST	39
#define	TTY_GROUP	4
#define	SIDE		5		/* where "pty" and "tty" differ, in the path */

#define	ENOMEM		12
#define	CTL_KERN	1
#define	KERN_PROC	14
#define	KERN_PROC_TTY	4
int	__sysctl();			/* sysctl(3) has data that there is no room for */

struct utmp {
	char	ut_line[8], ut_name[15], ut_host[16];
	long	ut_time;
};

int pty_master = -1;
char pty_term[TERM_MOST + 1];

static char path[] = "/dev/ptyp0";
static int slave, slot, is_logged_in;

/* Its place in utmp is its place in /etc/ttys, from 1. */
static int
find_slot()
{
	register char *line;
	int count = 0;

	if (channel_queued != 0 || lines_open("/etc/ttys") < 0)
		return 0;
	while ((line = lines_next()) != NULL) {
		while (*line == ' ' || *line == '\t')
			line++;
		if (*line == 0 || *line == '#')
			continue;
		count++;
		if (strncmp(line, path + SIDE, 5) == 0 && line[5] <= ' ')
			break;
	}
	lines_close();
	return line != NULL ? count : 0;
}

/*
 * Whether it is still the terminal of something that an earlier user left running.  vhangup(2)
 * does not keep that from opening /dev/tty.  We ask for a list of them, with room for none.
 */
static int
is_claimed()
{
	static short name[] = { CTL_KERN, KERN_PROC, KERN_PROC_TTY, 0 };
	struct stat status;
	unsigned size = 0;

	fstat(slave, &status);
	name[3] = status.st_rdev;
	return __sysctl(name, 4, &status, &size, (char *)NULL, 0) < 0 && errno == ENOMEM;
}

/* It is made private before we look for claims, so that none can come afterwards. */
static int
find_free()
{
	register int i;

	for (i = 0; i < 64; i++) {
		path[SIDE] = 'p';
		path[SIDE + 3] = 'p' + i / 16;
		path[SIDE + 4] = "0123456789abcdef"[i % 16];
		if ((pty_master = open(path, O_RDWR | O_NONBLOCK)) < 0) {
			if (errno == ENOENT)
				break;
			continue;
		}
		path[SIDE] = 't';
		if ((slave = open(path, O_RDWR | O_NONBLOCK)) >= 0 && fchmod(slave, 0620) == 0 &&
		    fchown(slave, account.uid, TTY_GROUP) == 0 && !is_claimed())
			return 0;
		pty_close();
	}
	return -1;
}

/* Whether it is of a kind that is newer than 2.11BSD's termcap, which takes seconds to search. */
static int
is_emulator(name)
	char *name;
{
	register char *end;
	static char kinds[] = "xterm,screen,tmux,rxvt,linux,putty,alacritty,foot,wezterm";
	char first[TERM_MOST + 1];

	for (end = strcpy(first, name); *end >= 'a' && *end <= 'z'; end++)
		;
	*end = 0;
	return list_has(kinds, sizeof kinds - 1, first) ||
	    (strlen(name) > 8 && strcmp(name + strlen(name) - 8, "256color") == 0);
}

/* A terminal's name goes into the environment, where scripts may give it to a shell. */
static void
get_term()
{
	char *name = get_text();
	register char *c;

	for (c = name; *c != 0; c++)
		if (!((*c | 040) >= 'a' && (*c | 040) <= 'z') && !(*c >= '0' && *c <= '9') &&
		    (c == name || index("+-._", *c) == NULL))
			break;
	strcpy(pty_term, *c != 0 || c == name || strlen(name) > TERM_MOST ? "dumb" :
	    is_emulator(name) ? "xterm" : name);
}

static unsigned
get_measure()
{
	u32 value = get_long();

	return value > 32767 ? 0 : (unsigned)value;
}

/* Read the window's size, and set it. */
void
pty_resize()
{
	struct winsize size;

	size.ws_col = get_measure();
	size.ws_row = get_measure();
	size.ws_xpixel = get_measure();
	size.ws_ypixel = get_measure();
	ioctl(pty_master, TIOCSWINSZ, &size);
}

/* Take a "pty-req".  The answer is -1 if there is none, or none that we could make private. */
int
pty_open()
{
	short discipline = strcmp(rindex(account.shell, '/'), "/sh") != 0 ? NTTYDISC : 0;

	if (getpgrp(0) == 0)			/* or it would become our own terminal */
		setpgrp(0, getpid());
	get_term();
	if (getuid() != 0 || find_free() < 0)
		return -1;
	slot = find_slot();
	ioctl(slave, TIOCNXCL, (char *)NULL);
	ioctl(slave, TIOCSETD, &discipline);	/* sh has no job control, so no ^Z */
	pty_resize();
	modes_get(slave);
	return 0;
}

/*
 * In the child, which has no terminal: make this its own, and take it from anybody who had it
 * open before.  The answer is a descriptor, or -1.
 */
int
pty_enter()
{
	short group = getpid();
	int fd;

	setpgrp(0, 0);
	signal(SIGHUP, SIG_IGN);
	if (open(path, O_RDWR) < 0)
		return -1;
	vhangup();
	signal(SIGHUP, SIG_DFL);
	if ((fd = open(path, O_RDWR)) >= 0)
		ioctl(fd, TIOCSPGRP, &group);
	return fd;
}

static void
write_record(name, host)
	char *name, *host;
{
	struct utmp record;
	register int fd;

	bzero(&record, sizeof record);
	strncpy(record.ut_line, path + SIDE, sizeof record.ut_line);
	strncpy(record.ut_name, name, sizeof record.ut_name);
	strncpy(record.ut_host, host, sizeof record.ut_host);
	record.ut_time = time((long *)NULL);
	if (slot != 0 && (fd = open("/var/run/utmp", O_WRONLY)) >= 0) {
		lseek(fd, (long)slot * sizeof record, 0);
		write(fd, &record, sizeof record);
		close(fd);
	}
	if ((fd = open("/usr/adm/wtmp", O_WRONLY | O_APPEND)) >= 0) {
		write(fd, &record, sizeof record);
		close(fd);
	}
}

void
pty_log_in()
{
	write_record(account.name, peer);
	is_logged_in = 1;
}

/* After the command's exit, when ^S no longer counts. */
int
pty_is_drained()
{
	short unread = 0;

	ioctl(pty_master, TIOCSTART, (char *)NULL);
	ioctl(pty_master, TIOCOUTQ, &unread);
	return unread == 0;
}

/* Closing the master hangs up on whatever is left, and frees the pty, so that comes last but one. */
void
pty_close()
{
	if (pty_master < 0)
		return;
	if (is_logged_in)
		write_record("", "");
	chown(path, 0, 0);
	chmod(path, 0666);
	close(pty_master);
	close(slave);
	pty_master = -1;
	is_logged_in = 0;
}
