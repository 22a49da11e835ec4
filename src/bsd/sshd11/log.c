/*
 * The log: syslogd's, or where there is none the file that it would write.
 * syslog(3) does the same, but its time zones take 3 KB that we do not have.
 */
#include <sshd11/sshd.h>
#include <ssh/net.h>

#define	AUTH_INFO	"<38>"		/* the facility and the level */
#define	DAY		86400L

static int fd = -1, is_file, pid;

/* A child writes as its parent, even once it has become the user. */
void
log_open()
{
	static struct { short family; char path[10]; } to = { AF_UNIX, "/dev/log" };

	pid = getpid();
	if ((fd = socket(AF_UNIX, SOCK_DGRAM, 0)) < 0 || connect(fd, &to, sizeof to) < 0) {
		close(fd);
		fd = open("/usr/adm/messages", O_RDWR | O_APPEND | O_CREAT, 0644);
		is_file = 1;
	}
}

/* As syslogd writes it, but in universal time.  From 1901 to 2099 each fourth year is a leap year. */
static void
put_date(text)
	char *text;
{
	static char lengths[] = { 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 31, 29 };
	long now = time((long *)NULL), second = now % DAY;
	register int month, day = (now / DAY + 671) % 1461;	/* from a leap day's morrow */

	day -= day == 1460 ? 3 * 365 : day / 365 * 365;
	for (month = 0; day >= lengths[month]; month++)
		day -= lengths[month];
	sprintf(text, "%.3s %2d %02d:%02d:%02d UTC ", "MarAprMayJunJulAugSepOctNovDecJanFeb" + 3 * month,
	    day + 1, (int)(second / 3600), (int)(second / 60 % 60), (int)(second % 60));
}

/* "EVENT SUBJECT from PEER: DETAIL", where a client may have written the second and the last. */
void
log_event(event, subject, detail)
	char *event, *subject, *detail;
{
	char line[420], last = '\n';

	if (is_file) {
		if (lseek(fd, 0L, 2) > 0 && lseek(fd, -1L, 2) >= 0)
			read(fd, &last, 1);
		if (last != '\n')
			write(fd, "\n", 1);	/* syslog(3) does not end its lines here */
		put_date(line);
	} else
		strcpy(line, AUTH_INFO);
	sprintf(line + strlen(line), "sshd11[%d]: %s %.32s from %s: %.280s", pid, event, subject, peer,
	    detail);
	printable(line, 0);
	if (is_file)
		strcat(line, "\n");
	write(fd, line, strlen(line));
}
