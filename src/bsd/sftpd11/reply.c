/* Replies, and what is said of a failure. */
#include <sftpd11/sftp.h>

#define	FX_OK		0
#define	FX_EOF		1
#define	FX_NO_SUCH_FILE	2
#define	FX_DENIED	3
#define	FX_FAILURE	4
#define	FX_BAD_MESSAGE	5
#define	FX_UNSUPPORTED	8

/* From AT_END down. */
static struct {
	int	code;
	char	*text;
} own[] = {
	{ FX_EOF,		"End of file" },
	{ FX_BAD_MESSAGE,	"Bad message" },
	{ FX_UNSUPPORTED,	"Operation unsupported" },
	{ FX_FAILURE,		"No such handle" },
	{ FX_FAILURE,		"Not a regular file" },
	{ FX_FAILURE,		"A name has over 63 characters" },
	{ FX_FAILURE,		"A path has over 255 characters" },
	{ FX_FAILURE,		"A name is not ASCII, as 2.11BSD's must be" },
	{ FX_FAILURE,		"An owner, group or time is too large for 2.11BSD" },
	{ FX_FAILURE,		"The file has been moved, so its times cannot be set" }
};

static char reply[3072], *start;

void
reply_start_in(room, size, type)
	char *room;
	unsigned size;
	int type;
{
	put_into(start = room, size);
	put_room(4);
	put_byte(type);
	put_long(request.id);
}

void
reply_start(type)
	int type;
{
	reply_start_in(reply, sizeof reply, type);
}

/* What is left, after reply_start. */
unsigned
reply_room()
{
	return reply + sizeof reply - put_at;
}

int
reply_send()
{
	unsigned size = put_at - start, done;

	long_store(start, (u32)(size - 4));
	if (transfer(write, 1, start, size, &done) != 0 || done != size)
		_exit(1);
	return REPLIED;
}

void
complain(cause)
	char *cause;
{
	char line[100];				/* strerror gives under 64 */

	strcat(strcat(strcpy(line, "sftpd11: "), cause), "\n");
	write(2, line, strlen(line));
}

/*
 * OpenSSH shows "Failure" in place of our text, so that also goes to the standard error: once
 * for a run of the same, and not for a directory that "scp -r" finds already made.
 */
void
reply_status(result)
	int result;
{
	static int last;
	int code = FX_OK;
	char *text = "";

	if (result < REPLIED) {
		code = own[AT_END - result].code;
		text = own[AT_END - result].text;
	} else if (result > 0) {
		code = result == ENOENT || result == ENOTDIR ? FX_NO_SUCH_FILE :
		    result == EACCES || result == EPERM ? FX_DENIED : FX_FAILURE;
		text = strerror(result);
	}
	if (code == FX_FAILURE && result != last && result != EEXIST)
		complain(text);
	last = result;
	if (result == REPLIED)
		return;
	reply_start(FXP_STATUS);
	put_int(code);
	put_text(text);
	put_text("en");
	reply_send();
}
