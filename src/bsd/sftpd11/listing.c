/* A directory's entries, each with a line as from "ls -l". */
#include <sftpd11/sftp.h>

#define	LINE		(70 + 2 * ACCOUNT + MAXNAMLEN)
#define	ENTRY		(4 + MAXNAMLEN + 4 + LINE + 32)
#define	HALF_A_YEAR	(182 * 86400L)

/* A column and a blank.  A negative width puts the text at the left. */
static void
put_column(text, width)
	char *text;
	register int width;
{
	register int size = strlen(text);

	for (; width > size; width--)
		put_byte(' ');
	put_bytes(text, (unsigned)size);
	for (; -width > size; width++)
		put_byte(' ');
	put_byte(' ');
}

static char *
decimal(value)
	long value;
{
	static char text[11];
	register char *at = &text[10];

	do
		*--at = '0' + (int)(value % 10);
	while ((value /= 10) > 0);
	return at;
}

static void
put_mode(mode)
	register unsigned mode;
{
	register int i;
	int set;

	put_byte("?pc?d?b?-?l?s???"[mode >> 12]);
	for (i = 0; i < 9; i++) {
		set = (mode & 0400 >> i) != 0;
		if (i % 3 == 2 && mode & 04000 >> i / 3)
			put_byte((i == 8 ? "Tt" : "Ss")[set]);
		else
			put_byte(set ? "rwx"[i % 3] : '-');
	}
	put_byte(' ');
}

static void
put_date(when)
	long when;
{
	register struct tm *date = localtime(&when);
	long now = time((long *)NULL);
	char *clock;

	put_bytes(&"Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec "[4 * date->tm_mon], 4);
	put_column(decimal((long)date->tm_mday), 2);
	if (when > now || when < now - HALF_A_YEAR)
		put_column(decimal(1900L + date->tm_year), 5);
	else {
		clock = decimal(100000L + 1000 * date->tm_hour + date->tm_min) + 1;
		clock[2] = ':';
		put_column(clock, 5);
	}
}

static void
put_account(name, id)
	char *name;
	unsigned id;
{
	put_column(*name ? name : decimal((long)id), -8);
}

/* One that cannot be examined is still named. */
static void
put_entry(name)
	char *name;
{
	char path[MAXPATHLEN], *length;
	struct stat status;

	put_text(name);
	if (path_join(strcpy(path, request.handle->path), name) != 0 || lstat(path, &status) < 0) {
		put_text(name);
		put_int(0);
		return;
	}
	length = put_room(4);
	put_mode(status.st_mode);
	put_column(decimal((long)status.st_nlink), 3);
	put_account(user_name((u32)status.st_uid), status.st_uid);
	put_account(group_name((u32)status.st_gid), status.st_gid);
	put_column(decimal(status.st_size), 8);
	put_date(status.st_mtime);
	put_bytes(name, strlen(name));
	long_store(length, (u32)(put_at - length - 4));
	put_attributes(&status);
}

int
do_readdir()
{
	register struct direct *entry;
	register int count;
	char *number;

	if (request.handle->directory == NULL)
		return ENOTDIR;
	reply_start(FXP_NAME);
	number = put_room(4);
	for (count = 0; reply_room() >= ENTRY; count++) {
		errno = 0;
		if ((entry = readdir(request.handle->directory)) == NULL) {
			if (errno != 0 || count == 0)
				return errno ? errno : AT_END;
			break;
		}
		put_entry(entry->d_name);
	}
	long_store(number, (u32)count);
	return reply_send();
}
