/*
 * usage: diskpipe device channel [command [argument ...]]
 *
 * A two-way stream of bytes to the simulator's host, by way of a raw disk.  Its end here is the
 * standard input and output of the command, which is a full path, or else this program's own.
 * The status is the command's.  The host's systems/bsd211/diskpipe.py describes the layout.
 *
 * Each direction has a process, so that neither waits for the other.
 */
#include <unix.h>

#define	SECTOR		512
#define	CHANNEL		1024L		/* sectors */
#define	HOST		8		/* the sectors of the counts */
#define	SENT		9
#define	TAKEN		10
#define	DOWN		16		/* and of the rings */
#define	UP		512
#define	SLOTS		32
#define	SLOT		9		/* sectors */
#define	MOST		4096		/* bytes in a slot */
#define	BRISK		60		/* short naps, before the long ones */
#define	SHORT_NAP	33000L		/* microseconds; select may not wait at all for less */
#define	LONG_NAP	66000L

int atoi();

static struct {
	unsigned size;			/* 0 ends the stream */
	char bytes[SLOT * SECTOR - 2];
} slot;

static union {
	struct { char sent, taken, deaf; } counts;
	int sector[SECTOR / 2];
} host;

static char *device;
static long origin;
static int disk, naps;
static int count[SECTOR / 2];		/* the slots that this process has moved */

static void
fail(what)
	char *what;
{
	char *why = strerror(errno);

	write(2, "diskpipe: ", 10);
	write(2, what, strlen(what));
	write(2, ": ", 2);
	write(2, why, strlen(why));
	write(2, "\n", 1);
	_exit(126);
}

static void
transfer(call, sector, bytes, size)
	int (*call)(), sector, size;
	char *bytes;
{
	lseek(disk, (origin + sector) * SECTOR, 0);
	if ((*call)(disk, bytes, size) != size)
		fail(device);
}

/*
 * Give our count, and get the host's.  SIMH buffers its file: without the read it would
 * hold the write back, and without the write it would give an old sector again.
 */
static void
exchange(sector)
	int sector;
{
	int before = host.sector[0];

	transfer(write, sector, (char *)count, SECTOR);
	transfer(read, HOST, (char *)&host, SECTOR);
	if (host.sector[0] != before)
		naps = 0;
}

static void
nap()
{
	struct timeval time;

	time.tv_sec = 0;
	time.tv_usec = naps < BRISK ? SHORT_NAP : LONG_NAP;
	if (naps < BRISK)
		naps++;
	select(0, (long *)0, (long *)0, (long *)0, &time);
}

/* From the host to standard output. */
static void
receive()
{
	for (;; count[0]++) {
		for (exchange(TAKEN); BYTE(host.counts.sent - count[0]) == 0; exchange(TAKEN))
			nap();
		transfer(read, DOWN + (count[0] & (SLOTS - 1)) * SLOT, (char *)&slot, sizeof slot);
		if (slot.size == 0 || write(1, slot.bytes, slot.size) != slot.size)
			return;
	}
}

/* From standard input to the host, for as long as that listens. */
static void
send()
{
	int size;

	do {
		size = read(0, slot.bytes, MOST);
		slot.size = size < 0 || host.counts.deaf ? 0 : size;
		for (; BYTE(count[0] - host.counts.taken) == SLOTS; exchange(SENT))
			nap();
		transfer(write, UP + (count[0]++ & (SLOTS - 1)) * SLOT, (char *)&slot,
		    (slot.size + 2 + SECTOR - 1) & -SECTOR);
		exchange(SENT);
	} while (slot.size != 0);
}

static int
forked()
{
	int pid = fork();

	if (pid < 0)
		fail("fork");
	return pid;
}

/* Start a command, and make our standard input and output the other ends of its own. */
static int
start(argv)
	char **argv;
{
	int down[2], up[2], pid;

	if (pipe(down) < 0 || pipe(up) < 0)
		fail("pipe");
	pid = forked();
	dup2(pid ? up[0] : down[0], 0);
	dup2(pid ? down[1] : up[1], 1);
	close(down[0]);
	close(down[1]);
	close(up[0]);
	close(up[1]);
	if (pid == 0) {
		execve(argv[0], argv, environ);
		fail(argv[0]);
	}
	return pid;
}

/* The process has an offset of its own, and lets go of the other direction's descriptor. */
static void
run(direction, unused)
	void (*direction)();
	int unused;
{
	if ((disk = open(device, O_RDWR)) < 0)
		fail(device);
	close(unused);
	(*direction)();
	close(!unused);
}

int
main(argc, argv)
	int argc;
	char **argv;
{
	static char usage[] = "usage: diskpipe device channel [command [argument ...]]\n";
	int command = 0, receiver, status;

	if (argc < 3) {
		write(2, usage, sizeof usage - 1);
		return 2;
	}
	device = argv[1];
	origin = atoi(argv[2]) * CHANNEL;
	if (argc > 3)
		command = start(argv + 3);
	signal(SIGPIPE, SIG_IGN);
	if ((receiver = forked()) == 0) {
		run(receive, 0);
		_exit(0);
	}
	run(send, 1);
	waitpid(command ? command : receiver, &status, 0);
	if (command) {
		kill(receiver, SIGKILL);
		waitpid(receiver, (int *)0, 0);
	}
	return status & 0177 ? 0200 | (status & 0177) : BYTE(status >> 8);
}
