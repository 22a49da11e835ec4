/*
 * The lines of a text file, however it was saved: with any line ends, a byte-order mark, or in
 * UTF-16.  They are kept in BUFFER_TOP, so there must be no channel with data waiting.
 */
#include <ssh/ssh.h>

#define	LINE_MOST	4095
#define	LINE		BUFFER_TOP
#define	CHUNK		(BUFFER_TOP + LINE_MOST + 1)
#define	CHUNK_SIZE	1024

int line_number;
int line_is_cut;			/* it was longer than LINE_MOST, and the rest is lost */

static int fd, left, previous;
static char *next;

/* The answer is the descriptor, or -1. */
int
lines_open(name)
	char *name;
{
	line_number = left = previous = 0;
	return fd = open(name, O_RDONLY | O_NONBLOCK);
}

/* The answer is NULL after the last line. */
char *
lines_next()
{
	register char *to = LINE;
	register int c;

	line_is_cut = 0;
	for (;;) {
		if (left <= 0 && (left = read(fd, next = CHUNK, CHUNK_SIZE)) <= 0) {
			if (to == LINE || left < 0)
				return NULL;
			break;
		}
		left--;
		if ((c = BYTE(*next++)) == 0 || (c >= 0200 && to == LINE && line_number == 0))
			continue;
		if (c == '\n' && previous == '\r') {
			previous = c;
			continue;
		}
		if ((previous = c) == '\n' || c == '\r')
			break;
		if (to == LINE + LINE_MOST)
			line_is_cut = 1;
		else
			*to++ = c;
	}
	*to = 0;
	line_number++;
	return LINE;
}

void
lines_close()
{
	close(fd);
}
