/* After the login: sessions, one after another (RFC 4254, 6). */
#include <sshd11/sshd.h>

#define	COMMAND_MOST	4096
#define	HANGUP_WAIT	3		/* seconds for a command to heed SIGHUP */

static int child, has_exited, status;
static int wanted_pty;			/* the client asked for one, and may have been refused */

int
source_read(fd, bytes, size)
	int fd;
	char *bytes;
	unsigned size;
{
	return read(fd, bytes, size);
}

static void
reap()
{
	int pid, its_status;

	while ((pid = waitpid(-1, &its_status, WNOHANG)) > 0)
		if (pid == child) {
			has_exited = 1;
			status = its_status;
		}
}

/* Hang up on a session that has not run to its end.  What ignores that, as nohup does, lives on. */
void
session_end()
{
	struct timeval tenth;
	register int i, is_told = has_exited && channel_has_ended;

	close(channel_sink);
	channel_sink = -1;
	channel_end_source(0);
	channel_end_source(1);
	pty_close();
	tenth.tv_sec = 0;
	tenth.tv_usec = 100000L;
	for (i = 0; child != 0 && i < 10 * HANGUP_WAIT; i++) {
		if (!is_told && killpg(child, SIGHUP) == 0) {	/* a new child has no group yet */
			killpg(child, SIGCONT);
			is_told = 1;
		}
		if (has_exited)
			break;
		select(0, (long *)NULL, (long *)NULL, (long *)NULL, &tenth);
		reap();
	}
	child = has_exited = wanted_pty = 0;
}

/* The answer is 1 if it is granted. */
static int
grant(name)
	char *name;
{
	char *command = NULL;
	int job, pid;

	if (strcmp(name, "window-change") == 0 && pty_master >= 0) {
		pty_resize();
		return 1;
	}
	if (child != 0)
		return 0;
	if (strcmp(name, "pty-req") == 0 && !wanted_pty) {
		wanted_pty = 1;
		return (login_rights & MAY_HAVE_PTY) && pty_open() == 0;
	}
	if (strcmp(name, "shell") == 0)
		job = RUN_SHELL;
	else if (strcmp(name, "subsystem") == 0 && strcmp(get_text(), "sftp") == 0)
		job = RUN_SFTP;
	else if (strcmp(name, "exec") == 0) {
		job = RUN_COMMAND;
		if (strlen(command = get_text()) > COMMAND_MOST)
			ssh_fail(BYE_APPLICATION, "a command is over 4,096 characters");
	} else
		return 0;
	get_end();
	if ((pid = spawn(job, command, wanted_pty)) < 0) {
		log_event("could not serve", account.name, strerror(errno));
		return 0;
	}
	child = pid;
	return 1;
}

static void
request()
{
	char *name = get_text();
	int wants_reply = get_byte(), is_granted = grant(name);

	if (wants_reply) {
		channel_begin(is_granted ? MSG_SUCCESS : MSG_FAILURE);
		packet_send();
	}
}

static void
open_channel()
{
	unsigned size = get_left, length;
	char *message = get_bytes(0), *type = get_string(&length);

	if (channel_is_open || length != 7 || bcmp(type, "session", 7) != 0) {
		get_from(message, size);
		ssh_decline(MSG_OPEN);
		return;
	}
	channel_open(get_long());
	channel_begin(MSG_OPEN_SUCCESS);
	channel_put_terms();
	packet_send();
}

/* Once the command has exited, and all its output has gone.  A signal counts as it does in sh. */
static void
finish()
{
	if (pty_master >= 0 && pty_is_drained())
		channel_end_source(0);
	if (!channel_has_ended || kex_state != KEX_IDLE)
		return;
	channel_request("exit-status", 0);
	put_int(status & 0177 ? 0200 + (status & 0177) : BYTE(status >> 8));
	packet_send();
	channel_send_close();
	session_end();
}

void
session_serve()
{
	register int type;
	unsigned size;

	for (;;) {
		switch (type = channel_receive(ssh_step())) {
		case 0:
		case MSG_AUTH_REQUEST:		/* RFC 4252, 5.1 */
			break;
		case MSG_OPEN:
			open_channel();
			break;
		case MSG_REQUEST:
			request();
			break;
		case MSG_EXTENDED_DATA:
			channel_get_data(&size);
			break;
		case MSG_CLOSE:
			session_end();
			channel_close();
			break;
		default:
			ssh_decline(type);
		}
		if (channel_is_open && channel_sink_errno != 0 && channel_sink_errno != EPIPE &&
		    pty_master < 0)		/* a pipe takes room on the root file system */
			ssh_fail(BYE_APPLICATION, strerror(channel_sink_errno));
		if (child_has_news) {
			child_has_news = 0;
			reap();
		}
		if (has_exited)
			finish();
	}
}
