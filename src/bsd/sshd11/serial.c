/*
 * A connection on a terminal line.  The kernel throws away all its input when a 256th unread
 * character comes, and we may compute for seconds.  So a child does nothing but read the line,
 * and passes that on by a pipe.
 *
 * That is not enough: a process that wakes from a sleep takes the processor even from that
 * child, and may keep it for a second.  So we also give the client a window that the terminal
 * can hold, and do not begin to work until its first offer has come.
 */
#include <sshd11/sshd.h>
#include <ssh/tty.h>

#define	LINE_WINDOW	160		/* bytes; they may come in two packets, each with 41 more */
#define	PIECE		512
#define	QUIET		500000L		/* microseconds */
#define	URGENT		(-20)

static struct sgttyb saved;
static int reader;

/* The kernel's code for a speed, or -1. */
int
serial_speed(baud)
	char *baud;
{
	static short tens[] = { 30, 60, 120, 180, 240, 480, 960, 1920, 3840 };
	long wanted = number_in(baud, 1L, 38400L);
	register int i;

	for (i = 0; i < sizeof tens / sizeof *tens; i++)
		if (tens[i] * 10L == wanted)
			return 7 + i;
	return -1;
}

/* Make a line our standard input and output.  init gives its name without /dev/. */
void
serial_open(name)
	char *name;
{
	char path[48], cause[100], *fault = NULL;
	int fd = -1;

	sprintf(path, *name == '/' ? "%.40s" : "/dev/%.40s", name);
	if (strlen(name) > 40)
		fault = "the name is too long";
	else if ((fd = open(path, O_RDWR)) < 0)
		fault = strerror(errno);
	else if (!isatty(fd))
		fault = "it is not a terminal";
	if (fault != NULL) {
		sprintf(cause, "sshd11: %s: %.40s\n", printable(path, 0), fault);
		write(2, cause, strlen(cause));
		if (getppid() == 1)
			sleep(30);		/* or init would start us again at once */
		_exit(2);
	}
	dup2(fd, 0);
	dup2(fd, 1);
	if (fd > 1)
		close(fd);
	sprintf(peer, "%.19s", rindex(path, '/') + 1);
}

static void
carry(to)
	int to;
{
	register int n;

	setpriority(0, 0, URGENT);
	while ((n = read(0, BUFFER, PIECE)) > 0 && write(to, BUFFER, n) == n)
		;
}

/* If the connection is a terminal, make it raw, start the reader, and answer 1. */
int
serial_start(speed)
	int speed;
{
	struct sgttyb raw;
	int ends[2];

	if (ioctl(0, TIOCGETP, &saved) < 0)
		return 0;
	if (index(peer, ' ') != NULL)
		strcpy(peer, "a terminal");
	raw = saved;
	raw.sg_flags = RAW | ANYP;
	if (speed != 0)
		raw.sg_ispeed = raw.sg_ospeed = speed;
	if (pipe(ends) < 0 || (reader = sshd_fork()) < 0)
		ssh_exit(strerror(errno));
	if (reader == 0) {
		close(ends[0]);
		carry(ends[1]);
		_exit(0);
	}
	close(ends[1]);
	link_in = ends[0];
	channel_window = LINE_WINDOW;
	ioctl(0, TIOCSETP, &raw);
	return 1;
}

/* Wait until the client has stopped sending, or has filled the pipe. */
void
serial_settle()
{
	struct stat status;
	struct timeval nap;
	long before;

	status.st_size = -1L;
	do {
		before = status.st_size;
		nap.tv_sec = 0;
		nap.tv_usec = QUIET;
		select(0, (long *)NULL, (long *)NULL, (long *)NULL, &nap);
	} while (fstat(link_in, &status) == 0 && status.st_size != before);
}

void
serial_end()
{
	if (reader <= 0)
		return;
	if (waitpid(reader, (int *)NULL, WNOHANG) == 0) {
		kill(reader, SIGKILL);
		waitpid(reader, (int *)NULL, 0);
	}
	ioctl(0, TIOCSETP, &saved);
}
