/* sftpd11: serve SFTP on the standard input and output. */
#include <sftpd11/sftp.h>

#define	FXP_INIT	1

static char version[] = "chacha11 2.0.0\n";	/* as in pyproject.toml */
static char usage[] = "usage: sftpd11\nsshd11 runs it for scp and sftp.\n";

int packet[17002];			/* PACKET bytes and a length: cc refuses so many chars */

void
wire_fault(cause)
	char *cause;
{
	complain(cause);
	reply_status(MALFORMED);
	_exit(1);
}

/* Read a packet, and give its type.  The input may end only between two. */
static int
receive()
{
	char head[4];
	unsigned done;
	u32 length;

	request.id = 0;
	if (transfer(read, 0, head, 4, &done) == 0 && done == 0)
		_exit(0);
	if (done == 4) {
		if ((length = long_load(head)) > (u32)PACKET)
			wire_fault("a packet has over 34,000 bytes");
		transfer(read, 0, (char *)packet, (unsigned)length, &done);
		if (done == (unsigned)length) {
			get_from((char *)packet, done);
			return get_byte();
		}
	}
	complain("the input ends within a packet");
	_exit(1);
	return 0;
}

int
main(argc, argv)
	int argc;
	char **argv;
{
	int type;

	if (argc == 2 && strcmp(argv[1], "-V") == 0)
		return write(1, version, sizeof version - 1) < 0;
	if (argc == 2 && strcmp(argv[1], "-h") == 0)
		return write(1, usage, sizeof usage - 1) < 0;
	if (argc > 1) {
		complain("it takes no arguments; try -h");
		return 2;
	}
	signal(SIGXFSZ, SIG_IGN);

	if (receive() != FXP_INIT)
		wire_fault("the first packet is not SFTP's");
	if (get_long() < (u32)3)
		wire_fault("the client's SFTP is older than version 3");
	request.id = 3;				/* the version goes where an id would */
	reply_start(FXP_VERSION);
	request_extensions();
	reply_send();

	for (;;) {
		type = receive();
		request.id = get_long();
		reply_status(request_serve(type));
	}
}
