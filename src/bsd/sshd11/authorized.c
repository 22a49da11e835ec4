/* A user's .ssh/authorized_keys, which is read by a child that has become that user. */
#include <sshd11/sshd.h>

#define	PATH_MOST	(FOLDER_MOST + 24)
#define	FOUND		0100		/* in the child's exit status, with the rights */

static char file[] = "authorized_keys";

static int
refuse(name, cause)
	char *name, *cause;
{
	char detail[PATH_MOST + 170];

	sprintf(detail, "%s: %s", name, cause);
	log_event("refused", account.name, detail);
	return 0;
}

static int
is_safe(name, status)
	char *name;
	register struct stat *status;
{
	if (status->st_uid != 0 && status->st_uid != account.uid)
		return refuse(name, "it belongs to another user");
	if (status->st_mode & 022)
		return refuse(name, "others may write it; use chmod go-w");
	return 1;
}

/*
 * Check each folder of a path, and then those that really lie above the last, which a symbolic
 * link may make others.  End in that last one.
 */
static int
enter(path)
	char *path;
{
	struct stat status, below;
	char up[MAXPATHLEN];
	register char *end;
	register int c;

	for (end = path + 1; end[-1] != 0; end++)
		if ((c = *end) == '/' || c == 0) {
			*end = 0;
			if (stat(path, &status) < 0)
				return refuse(path, strerror(errno));
			if (!is_safe(path, &status))
				return 0;
			*end = c;
		}
	if (chdir(path) < 0)
		return refuse(path, strerror(errno));
	strcpy(up, ".");
	do {
		below = status;
		if (strlen(up) + 4 > sizeof up || stat(strcat(up, "/.."), &status) < 0)
			return refuse(path, "cannot check the folders above it");
		if (!is_safe("a folder above .ssh", &status))
			return 0;
	} while (status.st_dev != below.st_dev || status.st_ino != below.st_ino);
	return 1;
}

/* The rights that a key's options leave, or 0 if it has any that we do not enforce. */
static int
rights_under(options)
	char *options;
{
	static char *never_granted[] = {
		"no-agent-forwarding", "no-port-forwarding", "no-user-rc", "no-X11-forwarding", NULL
	};
	register char *option, **known;
	int rights = MAY_LOG_IN | MAY_HAVE_PTY;

	while ((option = strsep(&options, ",")) != NULL) {
		for (known = never_granted; *known != NULL && strcasecmp(option, *known) != 0; )
			known++;
		if (strcasecmp(option, "restrict") == 0 || strcasecmp(option, "no-pty") == 0)
			rights = MAY_LOG_IN;
		else if (strcasecmp(option, "pty") == 0)
			rights |= MAY_HAVE_PTY;
		else if (*known == NULL)
			return 0;
	}
	return rights;
}

static int
search(key)
	char *key;
{
	char path[PATH_MOST], cause[160], *line, *fault;
	struct keyline record;
	struct stat status;
	register int rights;
	int size;

	sprintf(path, "%s/.ssh", account.home[1] != 0 ? account.home : "");
	if (!enter(path))
		return 0;
	strcat(strcat(path, "/"), file);
	if (lstat(file, &status) < 0)
		return refuse(path, strerror(errno));
	if ((status.st_mode & S_IFMT) != S_IFREG)
		return refuse(path, "it is not a plain file");
	if (!is_safe(path, &status))
		return 0;
	if (lines_open(file) < 0)
		return refuse(path, strerror(errno));

	/* If the key is not found, name the likeliest line. */
	size = strlen(key_fingerprint(cause, key));
	strcpy(cause + size, " is not there");
	while ((line = lines_next()) != NULL)
		if ((fault = key_parse_public(line, &record)) != NULL) {
			if (*fault != 0 && record.type == NULL && index(cause, ';') == NULL)
				sprintf(cause + size, " is not there; line %d: %.70s", line_number, fault);
		} else if (bcmp(record.key, key, CHACHA_KEY) == 0) {
			rights = record.fields > 1 ? 0 : rights_under(record.fields ? record.first : NULL);
			if (rights != 0)
				return rights;
			sprintf(cause + size, " is not used; line %d has an option that is not enforced",
			    line_number);
		}
	return refuse(path, cause);
}

/* What the holder of a key may do as "account".  If that is nothing, the log says why. */
int
authorized_rights(key)
	char *key;
{
	int pid, status = 0;

	if ((pid = sshd_fork()) == 0)
		_exit(account_become() < 0 ? refuse("setuid", strerror(errno)) : FOUND | search(key));
	if (pid < 0)
		return refuse("fork", strerror(errno));
	while (waitpid(pid, &status, WNOHANG) == 0) {
		if (link_stop != NULL) {	/* its user may have stopped it */
			kill(pid, SIGKILL);
			waitpid(pid, (int *)NULL, 0);
		}
		link_readable = link_writable = 0;
		link_wait();
	}
	return (status & 0377) == 0 && (status >> 8 & FOUND) ? status >> 8 & (FOUND - 1) : 0;
}
