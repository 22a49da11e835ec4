/*
 * A connection on a terminal line.  The kernel throws away all its input when a 256th unread
 * character comes, and we may compute for seconds.  So a child does nothing but read the line,
 * and passes that on by a pipe.  Its copy of BUFFER holds more than a client may send unasked.
 */
#include <sshd11/sshd.h>
#include <ssh/tty.h>

#define	RING		(2 * (unsigned)BUFFER_WORDS)
#define	PIECE		1024
#define	NAP		10000		/* microseconds, so as not to wake for every character */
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
	char path[48], cause[100];
	int fd;

	sprintf(path, *name == '/' ? "%.40s" : "/dev/%.40s", name);
	if ((fd = open(path, O_RDWR)) < 0 || !isatty(fd)) {
		sprintf(cause, "sshd11: %s: %.40s\n", printable(path, 0), strerror(errno));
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
	unsigned first = 0, count = 0, last;
	long readable, writable;
	struct timeval nap;
	register int n;

	setpriority(0, 0, URGENT);
	nap.tv_sec = 0;
	nap.tv_usec = NAP;
	for (;;) {
		readable = count != RING ? BIT(0) : 0L;
		writable = count != 0 ? BIT(to) : 0L;
		if (select(NOFILE, &readable, &writable, (long *)NULL, (struct timeval *)NULL) < 0)
			return;
		if (readable) {
			last = count < RING - first ? first + count : count - (RING - first);
			if ((n = read(0, BUFFER + last, MIN(PIECE, MIN(RING - last, RING - count)))) <= 0)
				return;
			count += n;
		}
		if (writable) {
			if ((n = write(to, BUFFER + first, MIN(PIECE, MIN(RING - first, count)))) <= 0)
				return;
			first = first + n == RING ? 0 : first + n;
			if ((count -= n) == 0)
				select(0, (long *)NULL, (long *)NULL, (long *)NULL, &nap);
		}
	}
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
	ioctl(0, TIOCSETP, &raw);
	return 1;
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
