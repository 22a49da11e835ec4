/* The remote shell or command (RFC 4254, 6). */
#include <ssh11/client.h>
#include <ssh/tty.h>

#define	ESCAPE		'~'

static int status = -1, is_closed, is_raw, is_resized;
static char signal_name[24];

/* In raw mode, "~." at the start of a line leaves, and "~~" is one "~". */
int
source_read(fd, bytes, size)
	int fd;
	char *bytes;
	unsigned size;
{
	static int is_line_start = 1, is_escaped;
	register char *from = bytes + is_escaped, *to = bytes;
	register int n;

	if (size == is_escaped) {
		is_escaped = 0;
		*bytes = ESCAPE;
		return 1;
	}
	if ((n = read(fd, from, size - is_escaped)) < 0 && errno != EINTR && errno != EWOULDBLOCK) {
		n = errno;
		ssh_disconnect(BYE_APPLICATION, "the input failed");
		die("standard input", strerror(n));
	}
	if (n <= 0 || !is_raw)
		return n;
	for (; n != 0; n--, from++) {
		if (is_escaped && *from == '.')
			ssh_fail(BYE_APPLICATION, "you left with ~.");
		if (is_escaped && *from != ESCAPE)
			*to++ = ESCAPE;
		if ((is_escaped = is_line_start && *from == ESCAPE) == 0)
			*to++ = *from;
		is_line_start = *from == '\r' || *from == '\n';
	}
	errno = EWOULDBLOCK;
	return to != bytes ? to - bytes : -1;
}

static void
on_resize()
{
	is_resized = 1;
	link_wake();
}

static void
put_size()
{
	struct winsize size;

	bzero(&size, sizeof size);
	ioctl(0, TIOCGWINSZ, &size);
	put_int(size.ws_col);
	put_int(size.ws_row);
	put_int(size.ws_xpixel);
	put_int(size.ws_ypixel);
}

static void
request()
{
	char *name = get_text();
	int wants_reply = get_byte();
	u32 value;

	if (strcmp(name, "exit-status") == 0)
		status = (value = get_long()) < EX_OWN ? (int)value : EX_OWN;
	else if (strcmp(name, "exit-signal") == 0)
		sprintf(signal_name, "%.20s", printable(get_text(), 0));
	if (wants_reply) {
		channel_begin(MSG_FAILURE);
		packet_send();
	}
}

/* Do whatever comes next.  The answer is 0, or the type of a reply. */
static int
step()
{
	register int type, n;
	unsigned size;
	char *bytes;

	switch (type = channel_receive(ssh_step())) {
	case 0:
		break;
	case MSG_OPEN_SUCCESS:
	case MSG_OPEN_FAILURE:
	case MSG_SUCCESS:
	case MSG_FAILURE:
		return type;
	case MSG_EXTENDED_DATA:
		get_long();
		bytes = channel_get_data(&size);
		for (; size != 0 && (n = write(2, bytes, size)) > 0; size -= n)
			bytes += n;
		break;
	case MSG_REQUEST:
		request();
		break;
	case MSG_CLOSE:
		is_closed = 1;
		break;
	default:
		ssh_decline(type);
	}
	return 0;
}

/* Send a request.  The answer is 1 if it is granted. */
static int
is_granted(yes)
	int yes;
{
	register int type;

	packet_send();
	while ((type = step()) == 0)
		if (is_closed)
			return 0;
	if (type != yes && type != yes + 1)
		ssh_out_of_turn();
	return type == yes;
}

static void
ask_for_pty()
{
	char *term = getenv("TERM");

	channel_request("pty-req", 1);
	put_text(term != NULL && strlen(term) < 100 ? term : "dumb");
	put_size();
	modes_put(0);
	if (!is_granted(MSG_SUCCESS))
		complain(host, "the server gives no terminal");
	else if ((is_raw = isatty(0)) != 0) {
		terminal_make_raw();
		signal(SIGWINCH, on_resize);
	}
}

/* As ssh does, join the words with blanks for the remote shell. */
static void
ask_to_run(words)
	register char **words;
{
	char *length;

	channel_request(*words != NULL ? "exec" : "shell", 1);
	if (*words != NULL) {
		length = put_room(4);
		for (; *words != NULL; words++) {
			put_bytes(*words, strlen(*words));
			if (words[1] != NULL)
				put_byte(' ');
		}
		long_store(length, (u32)(put_at - (length + 4)));
	}
	if (!is_granted(MSG_SUCCESS))
		ssh_fail(BYE_APPLICATION, "the server would not start the shell or command");
}

/* It does not return. */
void
session(words, wants_pty)
	char **words;
	int wants_pty;
{
	char cause[60];

	packet_begin(MSG_OPEN);
	put_text("session");
	channel_put_terms();
	if (!is_granted(MSG_OPEN_SUCCESS))
		ssh_fail(BYE_APPLICATION, "the server refused a session");
	get_long();
	channel_open(get_long());
	channel_sink = 1;
	if (wants_pty)
		ask_for_pty();
	ask_to_run(words);
	channel_start(dup(0), -1);

	while (!is_closed && channel_sink_errno == 0) {
		if (step() != 0)
			ssh_out_of_turn();
		if (is_resized && !is_closed && kex_state == KEX_IDLE && link_unsent == 0) {
			is_resized = 0;
			channel_request("window-change", 0);
			put_size();
			packet_send();
		}
	}
	channel_drain();
	channel_send_close();
	ssh_disconnect(BYE_APPLICATION, "done");
	if (channel_sink_errno == EPIPE)
		leave(EX_OWN);
	if (channel_sink_errno != 0)
		die("standard output", strerror(channel_sink_errno));
	if (status >= 0)
		leave(status);
	sprintf(cause, *signal_name ? "the command was ended by SIG%s" : "no exit status came",
	    signal_name);
	die(host, cause);
}
