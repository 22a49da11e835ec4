/* A connection from its first line to its last message. */
#include <ssh/ssh.h>

#define	VERSION_MOST	255		/* characters in a line, with its end */
#define	SKIPS_MOST	8192		/*   and in all that a server says before that */

static char version[] = "SSH-2.0-chacha11_2.0.0";	/* as in pyproject.toml */

/* For -V. */
void
print_version()
{
	char line[sizeof version];

	sprintf(line, "chacha11 %s\n", rindex(version, '_') + 1);
	write(1, line, strlen(line));
	_exit(0);
}

void
ssh_send_version()
{
	char line[sizeof version + 2];

	sprintf(line, "%s\r\n", version);
	link_send(line, strlen(line));
	link_flush();
}

static int
next_character()
{
	char c;

	link_fill(&c, 1);
	return BYTE(c);
}

/*
 * A server may say other lines first.  A serial line may have any noise before it, even on the
 * same line, and for any length of time.
 */
void
ssh_read_version(is_noisy)
	int is_noisy;
{
	char line[VERSION_MOST];
	register int c, size = 0;
	int skipped = 0;
	static char start[] = "SSH-";

	for (;;) {
		c = next_character();
		if (size < 4 && c != start[size]) {
			size = is_noisy && c == start[0] ? 1 + (size == 2) : 0;
			if (is_noisy)
				continue;
			for (; !ssh_is_server && ++skipped <= SKIPS_MOST && c != '\n'; )
				c = next_character();
			if (ssh_is_server || skipped > SKIPS_MOST)
				break;
		} else if (c == '\n') {
			line[size - (line[size - 1] == '\r')] = 0;
			if (strncmp(line + 4, "2.0-", 4) != 0 && strncmp(line + 4, "1.99-", 5) != 0)
				break;
			kex_versions(ssh_is_server ? line : version, ssh_is_server ? version : line);
			return;
		} else if (c == 0 || size == VERSION_MOST - 1)
			break;
		else
			line[size++] = c;
	}
	ssh_fail(BYE_VERSION, "the other end does not speak SSH 2");
}

static void
disconnected()
{
	char cause[200];

	if (get_long() == BYE_APPLICATION && ssh_is_server)
		ssh_exit((char *)NULL);
	sprintf(cause, "the other end disconnected: %.160s", printable(get_text(), 0));
	ssh_exit(cause);
}

/*
 * Wait for something to do, and do it.  The answer is 0, or the type of a message for the
 * program, whose fields get_ then reads.
 *
 * Until the first keys are in use, nothing may come but the exchange itself, whether or not the
 * other end is strict.  So nobody in between can shift the packets' numbers.
 */
int
ssh_step()
{
	register int type;

	if (channel_is_open && packet_traffic >= kex_traffic_most &&
	    kex_state == KEX_IDLE && link_unsent == 0)
		kex_offer();
	link_readable = packet_is_wanted() ? BIT(link_in) : 0L;
	link_writable = 0;
	channel_watch();
	packet_prepare();
	link_wait();
	type = (link_readable & BIT(link_in)) != 0;
	channel_move();
	if (!type || !packet_read())
		return 0;

	if ((type = get_byte()) == MSG_DISCONNECT)
		disconnected();
	if (packet_in.is_keyed && type >= MSG_IGNORE && type <= MSG_DEBUG)
		return 0;
	if (packet_in.is_keyed && kex_state <= KEX_OFFERED && type != 0 &&
	    (type < MSG_KEXINIT || type >= MSG_AUTH_REQUEST))
		return type;
	kex_receive(type);
	return 0;
}

int
ssh_receive()
{
	register int type;

	while ((type = ssh_step()) == 0)
		;
	return type;
}

/* After the login: say no to a message that the program has no use for. */
void
ssh_decline(type)
	int type;
{
	u32 number;
	unsigned size;

	if (type == MSG_GLOBAL_REQUEST) {
		get_string(&size);
		if (get_byte() == 0)
			return;
		packet_begin(MSG_GLOBAL_FAILURE);
	} else if (type == MSG_OPEN) {
		get_string(&size);
		number = get_long();
		packet_begin(MSG_OPEN_FAILURE);
		put_long(number);
		put_int(1);
		put_text("one session at a time, and no forwarding");
		put_int(0);
	} else if (type <= MSG_SERVICE_ACCEPT || (type >= MSG_AUTH_REQUEST && type <= MSG_FAILURE))
		ssh_out_of_turn();
	else {
		packet_begin(MSG_UNIMPLEMENTED);
		put_long(packet_in.number - 1);
	}
	packet_send();
}

/* Tell the other end, if it will listen within a few seconds. */
void
ssh_disconnect(reason, cause)
	int reason;
	char *cause;
{
	link_is_closing = 1;
	packet_begin(MSG_DISCONNECT);
	put_int(reason);
	put_text(cause);
	put_int(0);
	packet_send();
	link_flush();
}

void
ssh_fail(reason, cause)
	int reason;
	char *cause;
{
	if (!link_is_closing)
		ssh_disconnect(reason, cause);
	ssh_exit(cause);
}

void
wire_fault(cause)
	char *cause;
{
	ssh_fail(BYE_PROTOCOL, cause);
}

void
ssh_out_of_turn()
{
	wire_fault("a message came out of turn");
}
