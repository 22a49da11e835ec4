/* Who may log in, from the system's own files.  There is no room here for getpwnam(3). */
#include <sshd11/sshd.h>

#define	FIELDS		10		/* of master.passwd; passwd lacks the three after the gid */
#define	EXPIRY		6

struct account account;

static int
split(line, fields)
	char *line, **fields;
{
	register int count = 0;

	while (line != NULL && count < FIELDS)
		fields[count++] = strsep(&line, ":");
	return line == NULL ? count : 0;
}

/*
 * Fill in "account", for a name or with NULL for our own user.  The answer is NULL, or why that
 * user may not log in.
 */
char *
account_find(name)
	char *name;
{
	char *fields[FIELDS], *line, *home, *shell;
	long uid = -1, gid, expiry = 0;
	unsigned own_uid = getuid();
	register int count = 0;

	bzero(&account, sizeof account);
	if (lines_open(own_uid == 0 ? "/etc/master.passwd" : "/etc/passwd") < 0)
		return "cannot read the password file";
	while ((line = lines_next()) != NULL) {
		if (line_is_cut || ((count = split(line, fields)) != FIELDS && count != FIELDS - 3))
			continue;
		uid = number_in(fields[2], 0L, 65534L);
		if (name != NULL ? strcmp(fields[0], name) == 0 : uid == own_uid)
			break;
	}
	lines_close();
	if (line == NULL || *fields[0] == 0)
		return "there is no such user";

	home = own_home != NULL && uid == own_uid ? own_home : fields[count - 2];
	shell = *fields[count - 1] != 0 ? fields[count - 1] : "/bin/sh";
	gid = number_in(fields[3], 0L, 65534L);
	if (count == FIELDS && *fields[EXPIRY] != 0)
		expiry = number_in(fields[EXPIRY], 0L, 0x7fffffffL);
	if (uid < 0 || gid < 0 || expiry < 0 || strlen(fields[0]) > NAME_MOST || *home != '/' ||
	    strlen(home) > FOLDER_MOST || strlen(shell) >= sizeof account.shell)
		return "a field of the account is wrong, or too long";
	strcpy(account.name, fields[0]);
	strcpy(account.home, home);
	strcpy(account.shell, shell);
	account.uid = uid;
	account.gid = gid;

	if (own_uid != 0 && uid != own_uid)
		return "the server is not root";
	if (expiry != 0 && expiry <= time((long *)NULL))
		return "the account has expired";
	if (*shell != '/' || access(shell, X_OK) < 0)
		return "the account has no shell";
	if (uid != 0 && access("/etc/nologin", 0) == 0)
		return "there is an /etc/nologin";
	return NULL;
}

/* In a child, for good.  The answer is 0 or -1. */
int
account_become()
{
	unsigned short groups[NGROUPS];
	char *fields[FIELDS], *line;
	register int count = 2;
	long gid;

	if (getuid() != 0)
		return 0;
	groups[0] = groups[1] = account.gid;	/* a set-group-id program replaces the first */
	if (lines_open("/etc/group") >= 0) {
		while (count < NGROUPS && (line = lines_next()) != NULL)
			if (!line_is_cut && split(line, fields) == 4 &&
			    list_has(fields[3], strlen(fields[3]), account.name) &&
			    (gid = number_in(fields[2], 0L, 65534L)) >= 0 && gid != account.gid)
				groups[count++] = gid;
		lines_close();
	}
	return setgroups(count, groups) < 0 || setgid(account.gid) < 0 ? -1 : setuid(account.uid);
}

/* As for ftpd, an account whose shell does one special job gets no access to files. */
int
account_has_usual_shell()
{
	register char *line = NULL;

	if (lines_open("/etc/shells") < 0)
		return strcmp(account.shell, "/bin/sh") == 0 || strcmp(account.shell, "/bin/csh") == 0;
	while ((line = lines_next()) != NULL && strcmp(line, account.shell) != 0)
		;
	lines_close();
	return line != NULL;
}
