/* The names of users and groups, and users' homes. */
#include <sftpd11/sftp.h>

#define	FIELDS		6	/* as far as the home */
#define	NAME		0
#define	ID		2
#define	HOME		5

/* The last number that was looked up in a file, since a directory's files are mostly one's. */
static struct known {
	char	*file;
	int	valid;
	u32	id;
	char	name[ACCOUNT + 1];
} user = { "/etc/passwd" }, group = { "/etc/group" };

static char *fields[FIELDS];

/* Whether a line has that name, or with none that number.  It is split in `fields'. */
static int
matches(line, name, id)
	char *line, *name;
	u32 id;
{
	register int i;
	register char *digit;
	long number = 0;

	for (i = 0; i < FIELDS; i++)
		fields[i] = strsep(&line, ":");
	if (name)
		return strcmp(name, fields[NAME]) == 0 && line != NULL;
	if ((digit = fields[ID]) == NULL || *digit == 0)
		return 0;
	while (*digit >= '0' && *digit <= '9' && number < 65536L)
		number = 10 * number + (*digit++ - '0');
	return *digit == 0 && (u32)number == id;
}

/* Only the start of a long line is kept: a group's members are of no interest. */
static int
search(file, name, id)
	char *file, *name;
	u32 id;
{
	static char line[2 * MAXPATHLEN];
	char block[512];
	register char *from, *to = line;
	int fd, size, found = 0;

	if ((fd = open(file, O_RDONLY)) < 0)
		return 0;
	while (!found && (size = read(fd, block, sizeof block)) > 0)
		for (from = block; !found && from < block + size; from++)
			if (*from == '\n') {
				*to = 0;
				found = matches(to = line, name, id);
			} else if (to < &line[sizeof line - 1])
				*to++ = *from;
	close(fd);
	return found;
}

/* "" if there is none. */
static char *
name_of(known, id)
	register struct known *known;
	u32 id;
{
	if (!known->valid || known->id != id) {
		known->valid = 1;
		known->id = id;
		known->name[0] = 0;
		if (search(known->file, (char *)NULL, id) && strlen(fields[NAME]) <= ACCOUNT)
			strcpy(known->name, fields[NAME]);
	}
	return known->name;
}

char *
user_name(uid)
	u32 uid;
{
	return name_of(&user, uid);
}

char *
group_name(gid)
	u32 gid;
{
	return name_of(&group, gid);
}

char *
user_home(name)
	char *name;
{
	return search(user.file, name, (u32)0) ? fields[HOME] : NULL;
}

/* OpenSSH asks for those of a whole directory at once, so the room may run out. */
int
do_users_groups()
{
	char *length;
	register int i;

	reply_start(FXP_EXTENDED_REPLY);
	for (i = 0; i < 2; i++) {
		length = put_room(4);
		for (get_from(request.data[i], request.size[i]); get_left != 0; ) {
			if (reply_room() < 4 + ACCOUNT + 4)
				return UNSUPPORTED;
			put_text(name_of(i ? &group : &user, get_long()));
		}
		long_store(length, (u32)(put_at - length - 4));
	}
	return reply_send();
}
