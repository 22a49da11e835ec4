/* Descriptors.  Pipes and ptys give the blob "stream", and what is written is only looked at. */
#include "system.h"
#include <sftpd11/system.h>
#include <ssh/net.h>

#define PATIENCE	50	/* waits for nothing, after which it is told to stop */

static struct descriptor {
	enum { CLOSED, LINK, FILE } kind;
	int is_terminal, size;
	long at;
	char *bytes, path[MAXPATHLEN];
} table[NOFILE];

static struct descriptor *find(int fd)
{
	errno = EBADF;
	return fd >= 0 && fd < NOFILE && table[fd].kind != CLOSED ? &table[fd] : NULL;
}

static int add(struct descriptor d)
{
	for (int fd = 0; fd < NOFILE; fd++)
		if (table[fd].kind == CLOSED) {
			table[fd] = d;
			return fd;
		}
	errno = EMFILE;
	return -1;
}

static int add_file(const char *path)
{
	struct descriptor d = {.kind = FILE, .is_terminal = strncmp(path, "/dev/tty", 8) == 0};

	d.bytes = blob(HAS(path) ? path : "stream", &d.size);
	strcpy(d.path, path);
	return add(d);
}

static int add_link(void)
{
	return add((struct descriptor){.kind = LINK, .is_terminal = HAS("terminal")});
}

/* A client reads the blob "input", and makes a link of its own. */
void descriptors_start(void)
{
	for (int fd = 0; fd < 3; fd++) {
		if (fd < 2 && program != CLIENT)
			add_link();
		else
			table[add_file("input")].is_terminal = HAS("terminal");
	}
}

int open(char *path, int flags)
{
	struct stat status;

	if (stat(path, &status) < 0) {
		if (errno != ENOENT || !(flags & O_CREAT))
			return -1;
	} else if (program == SFTPD && TYPE(status) == S_IFCHR)
		engine_fail("it opened a device");
	MAY_FAIL(-1);
	return add_file(path);
}

int pipe(int *ends)
{
	MAY_FAIL(-1);
	for (int i = 0; i < 2; i++)
		ends[i] = link_has_begun ? add_file("stream") : add_link();
	return ends[1] < 0 ? -1 : 0;
}

int socket(int family)
{
	MAY_FAIL(-1);
	return family == AF_INET ? add_link() : add_file("/dev/log");
}

int dup(int fd)
{
	return find(fd) ? add(table[fd]) : -1;
}

int dup2(int fd, int to)
{
	return find(fd) ? (table[to] = table[fd], to) : -1;
}

int close(int fd)
{
	if (!find(fd))
		return -1;
	table[fd].kind = CLOSED;
	errno = EIO;
	return strcmp(table[fd].path, "unclosable") == 0 ? -1 : 0;
}

/* All the room that is offered must be there, even if less comes. */
int read(int fd, char *bytes, int size)
{
	struct descriptor *d = find(fd);

	if (size < 0 || size > 32767)
		engine_fail("a read's result would not fit an int");
	move(bytes, bytes, size);
	if (d == NULL)
		return -1;
	MAY_FAIL(-1);
	if (FAULT_HERE())
		size = MIN(size, errno);
	if (d->kind == LINK)
		return link_take(bytes, size);
	if (d->at >= d->size)
		return 0;
	size = MIN(size, d->size - d->at);
	move(bytes, d->bytes + d->at, size);
	d->at += size;
	return size;
}

/* The file "slow" takes three bytes at a time, and "stuck" none. */
int write(int fd, char *bytes, int size)
{
	struct descriptor *d = find(fd);

	if (d == NULL)
		return -1;
	if (strcmp(d->path, program == CLIENT ? "/dev/tty" : "/dev/log") == 0 &&
	    __builtin_memchr(bytes, 033, size))
		engine_fail("an escape from the other end reached the log or a question");
	MAY_FAIL(-1);
	if (FAULT_HERE() || strcmp(d->path, "slow") == 0)
		size = MIN(size, 3);
	if (strcmp(d->path, "stuck") == 0)
		size = 0;
	show(d->kind == LINK ? 1 : 2, bytes, size);
	return size;
}

long lseek(int fd, long offset, int whence)
{
	if (!find(fd) || FAULT_HERE())
		return -1;
	if (whence == L_XTND)
		offset += table[fd].size;
	if (offset < 0 || offset > 0x7fffffff)
		engine_fail("an offset is negative on the PDP-11");
	return table[fd].at = offset;
}

int select(int count UNUSED, long *readable, long *writable)
{
	static int waits;
	long asked = (readable ? *readable : 0) | (writable ? *writable : 0);
	int ready = 0;

	MAY_FAIL(-1);
	for (int fd = 0; asked >> fd; fd++) {
		long bit = 1L << fd;

		if (asked & bit && !find(fd))
			return -1;
		if (readable && *readable & bit && table[fd].kind == LINK && !link_is_ready())
			*readable &= ~bit;
		if (writable && *writable & bit && FAULT_HERE())
			*writable &= ~bit;
		ready += (readable && *readable & bit) + (writable && *writable & bit);
	}
	waits = ready ? 0 : waits + 1;
	if (waits == PATIENCE)
		raise_signal(SIGTERM);
	if (waits == 2 * PATIENCE)
		engine_fail("it waits for ever");
	return ready;
}

int fstat(int fd, struct stat *status)
{
	return find(fd) ? stat(table[fd].path, status) : -1;
}

int isatty(int fd)
{
	return find(fd) && table[fd].is_terminal;
}

/* A request has the size of its argument, and says whether the kernel fills that. */
int ioctl(int fd, long request, char *argument)
{
	int size = request >> 16 & 0177;

	if (!isatty(fd))
		return -1;
	if (request & 0x40000000)
		__builtin_memset(argument, FAULT_HERE(), size);
	else if (size != 0)
		show(0, argument, size);
	return 0;
}

int getpeername(int fd, struct sockaddr_in *from)
{
	*from = (struct sockaddr_in){AF_INET, "", "\377\377\377\377", ""};
	return isatty(fd) || FAULT_HERE() ? -1 : 0;
}

NOTHING(connect)
NOTHING(fchmod)
NOTHING(fchown)
NOTHING(fcntl)
NOTHING(flock)
NOTHING(fsync)
NOTHING(ftruncate)
NOTHING(setsockopt)
