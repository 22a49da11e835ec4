/* Reaching the server: by TCP, or through a command. */
#include <ssh11/client.h>
#include <ssh/net.h>

#ifdef	pdp11
/* The resolver needs a heap, and there is no room for one.  BUFFER is idle until it has done. */
char *
malloc(size)
	unsigned size;
{
	static unsigned used;

	if (size > BUFFER_LOW - used)
		return NULL;
	used += size = (size + 1) & ~1;
	return BUFFER + used - size;
}

void
free()
{
}
#endif

/* Four numbers with dots between.  The answer is 1 if that is what the host is. */
static int
read_address(address)
	char *address;
{
	char copy[HOST_MOST + 1], *rest = strcpy(copy, host);
	register int i, byte;

	for (i = 0; i < 4; i++) {
		if (rest == NULL || (byte = number_in(strsep(&rest, "."), 0L, 255L)) < 0)
			return 0;
		address[i] = byte;
	}
	return rest == NULL;
}

void
connect_tcp()
{
	struct sockaddr_in to;
	struct hostent *entry;
	int fd;

	if ((fd = socket(AF_INET, SOCK_STREAM, 0)) < 0)
		die("this kernel has no network", strerror(errno));
	bzero(&to, sizeof to);
	to.sin_family = AF_INET;
	to.sin_port[0] = port >> 8;
	to.sin_port[1] = port;
	if (!read_address(to.sin_addr)) {
		if ((entry = gethostbyname(host)) == NULL || entry->h_addr_list[0] == NULL)
			die(host, "unknown host");
		bcopy(entry->h_addr_list[0], to.sin_addr, sizeof to.sin_addr);
	}
	if (connect(fd, &to, sizeof to) < 0)
		die(host, strerror(errno));
	link_tune(link_in = link_out = fd);
}

void
connect_command(command)
	char *command;
{
	int to[2], from[2], pid = -1;
	register int fd;

	if (pipe(to) < 0 || pipe(from) < 0 || (pid = fork()) < 0)
		die(command, strerror(errno));
	if (pid == 0) {
		dup2(to[0], 0);
		dup2(from[1], 1);
		for (fd = 3; fd < NOFILE; fd++)
			close(fd);
		execl("/bin/sh", "sh", "-c", command, (char *)NULL);
		_exit(1);
	}
	close(to[0]);
	close(from[1]);
	link_out = to[1];
	link_in = from[0];
}
