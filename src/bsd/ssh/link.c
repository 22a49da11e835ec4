/* The connection's two descriptors, and the only place where the transport waits. */
#include <ssh/ssh.h>
#include <ssh/net.h>

#define	LONG_WAIT	300		/* seconds */
#define	LAST_WAIT	5		/*   and for the words of farewell */

int link_in = 0, link_out = 1, link_is_closing;
long link_readable, link_writable;
char *link_stop;
unsigned link_unsent;

static char *unsent;
static struct timeval timeout = { LONG_WAIT, 0 };

/* For a signal handler: the next wait, or the one that is about to begin, ends at once. */
void
link_wake()
{
	timeout.tv_sec = 0;
}

/*
 * Wait for the descriptors in link_readable and link_writable, and leave there those that are
 * ready.  Meanwhile send what is unsent.  That never blocks: a socket has been told not to, and
 * a pipe that is ready takes 4,096 bytes.  A terminal does, but serial.c goes on reading.
 */
void
link_wait()
{
	int n;

	if (link_is_closing)
		timeout.tv_sec = LAST_WAIT;
	else if (link_stop != NULL)
		ssh_fail(BYE_APPLICATION, link_stop);
	if (link_unsent != 0)
		link_writable |= BIT(link_out);
	n = select(NOFILE, &link_readable, &link_writable, (long *)NULL, &timeout);
	timeout.tv_sec = LONG_WAIT;
	if (n <= 0) {
		if (n < 0 && errno != EINTR)
			ssh_exit(strerror(errno));
		link_readable = link_writable = 0;
		if (link_is_closing && n == 0)
			link_unsent = 0;
	} else if (link_unsent != 0 && (link_writable & BIT(link_out))) {
		if ((n = write(link_out, unsent, link_unsent)) > 0) {
			unsent += n;
			link_unsent -= n;
		} else if (errno != EWOULDBLOCK && errno != EINTR)
			link_unsent = 0;	/* the other end has gone, but may have said why */
	}
}

/* Once link_in is ready.  The count may be 0. */
unsigned
link_read(bytes, size)
	char *bytes;
	unsigned size;
{
	int n;

	if ((n = read(link_in, bytes, MIN(size, WINDOW))) > 0)
		return n;
	if (n == 0 || (errno != EWOULDBLOCK && errno != EINTR))
		ssh_exit((char *)NULL);
	return 0;
}

/* Wait for so many, and attend to nothing else. */
void
link_fill(bytes, size)
	char *bytes;
	unsigned size;
{
	register unsigned have = 0;

	while (have != size) {
		link_readable = BIT(link_in);
		link_writable = 0;
		link_wait();
		if (link_readable != 0)
			have += link_read(bytes + have, size - have);
	}
}

/* The bytes must stay as they are until link_unsent is 0, as it must be now. */
void
link_send(bytes, size)
	char *bytes;
	unsigned size;
{
	unsent = bytes;
	link_unsent = size;
}

void
link_flush()
{
	while (link_unsent != 0) {
		link_readable = link_writable = 0;
		link_wait();
	}
}

/* For a socket: never block, send each key as it is typed, and notice a dead machine. */
void
link_tune(fd)
	int fd;
{
	int on = 1;

	fcntl(fd, F_SETFL, O_NONBLOCK);
	setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
	setsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
}
