/* The one channel: its data, between descriptors and packets, and its windows (RFC 4254, 5). */
#include <ssh/ssh.h>

#define	OUR_NUMBER	0
#define	PIPE_ROOM	4096		/* what a pipe that is ready takes without blocking */
#define	ECHO_ROOM	256		/*   and what a pty is given, between reads of its echo */

int channel_is_open, channel_has_ended, channel_sink_errno, channel_sink_echoes;
int channel_sink = -1, channel_sources[2] = { -1, -1 };
unsigned channel_queued;
unsigned channel_window = WINDOW;	/* or less */

static u32 their_number, their_window;
static unsigned their_most;		/* data in one packet */
static unsigned window;			/* what they may still send */
static unsigned first;			/* where the queue begins, in BUFFER_TOP */
static int has_started, has_their_eof, has_sent_close;

/* The last three fields of MSG_OPEN, or of its answer. */
void
channel_put_terms()
{
	put_int(OUR_NUMBER);
	put_int(channel_window);
	put_int(DATA_IN);
}

/* Read the other end's last two. */
void
channel_open(number)
	u32 number;
{
	u32 most;

	their_number = number;
	their_window = get_long();
	if ((most = get_long()) == 0)
		wire_fault("a channel has no room for data");
	their_most = most < DATA_OUT ? (unsigned)most : DATA_OUT;
	window = channel_window;
	first = has_started = has_their_eof = has_sent_close = 0;
	channel_has_ended = channel_sink_errno = 0;
	channel_is_open = 1;
}

void
channel_start(source, error_source)
	int source, error_source;
{
	channel_sources[0] = source;
	channel_sources[1] = error_source;
	has_started = 1;
}

static void
shut(fd)
	register int *fd;
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}

void
channel_end_source(which)
	int which;
{
	shut(&channel_sources[which]);
}

void
channel_begin(type)
	int type;
{
	packet_begin(type);
	put_long(their_number);
}

void
channel_request(name, wants_reply)
	char *name;
	int wants_reply;
{
	channel_begin(MSG_REQUEST);
	put_text(name);
	put_byte(wants_reply);
}

void
channel_send_close()
{
	if (!has_sent_close) {
		channel_begin(MSG_CLOSE);
		packet_send();
	}
	has_sent_close = 1;
}

/* Their MSG_CLOSE has come. */
void
channel_close()
{
	channel_send_close();
	shut(&channel_sink);
	channel_end_source(0);
	channel_end_source(1);
	channel_is_open = channel_queued = 0;
}

/* A message's data, which must be within what we allowed. */
char *
channel_get_data(size)
	register unsigned *size;
{
	char *bytes = get_string(size);

	get_end();
	if (*size > window || *size > DATA_IN)
		wire_fault("data came that the channel has no room for");
	if (has_their_eof)
		ssh_out_of_turn();
	window -= *size;
	return bytes;
}

/*
 * Take any message.  The answer is 0 if that has dealt with it.  Otherwise it is the type, and
 * of a channel's message the number has been read.
 */
int
channel_receive(type)
	int type;
{
	unsigned size;
	char *bytes;
	u32 more;

	if (type < MSG_WINDOW_ADJUST || type > MSG_FAILURE)
		return type;
	if (get_long() != OUR_NUMBER || !channel_is_open)
		wire_fault("a message is for a channel that is not open");
	if (has_sent_close && type != MSG_CLOSE)
		return 0;
	switch (type) {
	case MSG_WINDOW_ADJUST:
		more = get_long();
		if ((their_window += more) < more)
			wire_fault("a channel's window is over 32 bits");
		return 0;
	case MSG_DATA:
		bytes = channel_get_data(&size);
		if (channel_sink_errno != 0)
			return 0;
		if (channel_queued == 0 || first + channel_queued + size > WINDOW) {
			bcopy(BUFFER_TOP + first, BUFFER_TOP, channel_queued);
			first = 0;
		}
		bcopy(bytes, BUFFER_TOP + first + channel_queued, size);
		channel_queued += size;
		return 0;
	case MSG_EOF:
		has_their_eof = 1;
		return 0;
	}
	return type;
}

static int
may_send()
{
	return channel_is_open && !has_sent_close && kex_state == KEX_IDLE && link_unsent == 0;
}

/* Before link_wait: send what is due, and say what to wait for. */
void
channel_watch()
{
	register int i;
	register unsigned freed = channel_window - window - channel_queued;

	/* Nothing holds a pty's echo back.  Unread, it would use up the kernel's room for input. */
	if (channel_sink >= 0 && channel_queued != 0) {
		if (!channel_sink_echoes || (may_send() && their_window != 0))
			link_writable |= BIT(channel_sink);
	} else if (has_their_eof)
		shut(&channel_sink);
	if (!may_send())
		return;
	if (freed >= channel_window / 2 && !has_their_eof) {
		window += freed;
		channel_begin(MSG_WINDOW_ADJUST);
		put_int(freed);
		packet_send();
	} else if (channel_sources[0] >= 0 || channel_sources[1] >= 0) {
		for (i = 0; i < 2 && their_window != 0; i++)
			if (channel_sources[i] >= 0)
				link_readable |= BIT(channel_sources[i]);
	} else if (has_started && !channel_has_ended) {
		channel_begin(MSG_EOF);
		packet_send();
		channel_has_ended = 1;
	}
}

/* The data is read straight into its packet. */
static void
send_data(which)
	int which;
{
	register int n;

	channel_begin(MSG_DATA + which);
	if (which)
		put_int(1);			/* the standard error */
	n = their_window < (u32)their_most ? (unsigned)their_window : their_most;
	if ((n = source_read(channel_sources[which], put_at + 4, n)) > 0) {
		put_int(n);
		put_room(n);
		their_window -= n;
		packet_send();
	} else if (n == 0 || (errno != EWOULDBLOCK && errno != EINTR))
		channel_end_source(which);
}

static void
deliver()
{
	register int n = channel_sink_echoes ? ECHO_ROOM : PIPE_ROOM;

	if ((n = write(channel_sink, BUFFER_TOP + first, MIN(channel_queued, (unsigned)n))) > 0) {
		first += n;
		channel_queued -= n;
	} else if (n == 0 || (errno != EWOULDBLOCK && errno != EINTR)) {
		channel_sink_errno = n == 0 ? ENOSPC : errno;
		channel_queued = 0;
		shut(&channel_sink);
	}
}

/* At the end, when nothing else needs doing: deliver all that is waiting. */
void
channel_drain()
{
	while (channel_sink >= 0 && channel_queued != 0)
		deliver();
}

/* After link_wait: use what is ready.  The sources take turns. */
void
channel_move()
{
	static int turn;
	register int i, n;

	if (channel_sink >= 0 && channel_queued != 0 && (link_writable & BIT(channel_sink)))
		deliver();
	for (i = 0; i < 2; i++)
		if ((n = channel_sources[turn ^= 1]) >= 0 && (link_readable & BIT(n))) {
			send_data(turn);
			break;
		}
}
