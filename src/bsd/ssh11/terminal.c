/* The user's terminal: questions on /dev/tty, and raw mode for a session with a pty. */
#include <ssh11/client.h>
#include <ssh/tty.h>

#define	SIGTSTP		18

static int tty = -1;
static int changed = -1;		/* the descriptor whose modes are "saved" */
static struct sgttyb saved;

static void
change(fd, off, on)
	int fd, off, on;
{
	struct sgttyb modes;

	if (ioctl(fd, TIOCGETP, &saved) < 0)
		return;
	changed = fd;
	modes = saved;
	modes.sg_flags = (modes.sg_flags & ~off) | on;
	ioctl(fd, TIOCSETP, &modes);
}

void
terminal_restore()
{
	if (changed >= 0)
		ioctl(changed, TIOCSETP, &saved);
	changed = -1;
}

void
terminal_make_raw()
{
	change(0, ECHO | CRMOD | CBREAK, RAW);
}

int
terminal_can_ask()
{
	return tty >= 0 || (tty = open("/dev/tty", O_RDWR)) >= 0;
}

void
terminal_show(text)
	char *text;
{
	write(tty, text, strlen(text));
}

/* What was typed before the question is not its answer.  The two may share their memory. */
void
terminal_ask(question, echoes, answer, size)
	char *question, *answer;
	int echoes;
	unsigned size;
{
	register unsigned length = 0;
	register int n;
	long mask = sigsetmask(BIT(SIGTSTP - 1));	/* csh would get a terminal with no echo */

	change(tty, RAW | CBREAK | (echoes ? 0 : ECHO), CRMOD);
	terminal_show(question);
	while ((n = read(tty, answer + length, 1)) == 1 && answer[length] != '\n')
		if (length < size - 1)
			length++;
	answer[length] = 0;
	if (!echoes || n != 1)
		terminal_show("\n");
	terminal_restore();
	sigsetmask(mask);
	if (n != 1)
		ssh_fail(BYE_APPLICATION, "no answer was typed");
}
