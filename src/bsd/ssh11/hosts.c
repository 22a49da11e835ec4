/* .ssh/known_hosts, in OpenSSH's form. */
#include <ssh11/client.h>

#define	NAME_SIZE	(HOST_MOST + 9)
#define	TEXT		(BUFFER_TOP + WINDOW / 2)	/* clear of lines.c */

static int has_hashes;

static void
distrust(path, cause, key)
	char *path, *cause, *key;
{
	char fingerprint[FINGERPRINT];

	sprintf(TEXT, "refused the host's key %s: line %d %s",
	    key_fingerprint(fingerprint, key), line_number, cause);
	ssh_disconnect(BYE_HOST_KEY, "the host's key is not trusted");
	die(path, TEXT);
}

static int
names_host(patterns, name)
	char *patterns, *name;
{
	register char *c;

	has_hashes |= *patterns == '|';
	for (c = patterns; *c != 0; c++)
		if (*c >= 'A' && *c <= 'Z')
			*c += 'a' - 'A';
	return key_patterns_match(name, patterns) == 0;
}

/* The answer is 1 if the host has this key, and 0 if it has no Ed25519 key yet. */
static int
search(path, name, key)
	char *path, *name, *key;
{
	struct keyline record;
	char *line, *fault;
	int is_known = 0, is_same, other = 0;

	if (lines_open(path) < 0) {
		if (errno != ENOENT)
			die(path, strerror(errno));
		return 0;
	}
	while ((line = lines_next()) != NULL) {
		fault = key_parse_public(line, &record);
		is_same = fault == NULL && bcmp(record.key, key, CHACHA_KEY) == 0;
		if (record.fields == 0 || record.type != NULL)
			continue;
		if (*record.first == '@') {
			if (is_same && strcmp(record.first, "@revoked") == 0)
				distrust(path, "revokes it", key);
		} else if (names_host(record.first, name)) {
			is_known |= is_same;
			if (!is_same && other == 0)
				other = line_number;
		}
	}
	lines_close();
	if ((line_number = other) != 0 && !is_known)
		distrust(path, "has another; remove that only if you know why it changed", key);
	return is_known;
}

/* A line that cannot be written whole is taken back. */
static void
append(path, name, key)
	char *path, *name, *key;
{
	char text[KEY_TEXT], last = '\n';
	long size;
	int fd, length;

	mkdir(own_file(TEXT, ""), 0700);
	if ((fd = open(path, O_RDWR | O_CREAT | O_APPEND, 0600)) >= 0 && flock(fd, LOCK_EX) == 0) {
		if ((size = lseek(fd, 0L, 2)) > 0 && lseek(fd, size - 1, 0) >= 0)
			read(fd, &last, 1);
		sprintf(TEXT, "%s%s %s %s\n", last == '\n' ? "" : "\n", name, key_type,
		    key_text(text, key));
		length = strlen(TEXT);
		if (write(fd, TEXT, length) == length && fsync(fd) == 0) {
			close(fd);
			return;
		}
		length = errno;
		ftruncate(fd, size);
		errno = length;
	}
	sprintf(TEXT, "%s, so the host is trusted only this once", strerror(errno));
	complain(path, TEXT);
	close(fd);
}

/* Return only if the key is known, or the user says to trust it. */
void
hosts_check(key)
	char *key;
{
	char path[MAXPATHLEN], name[NAME_SIZE], fingerprint[FINGERPRINT], answer[FINGERPRINT + 2];

	sprintf(name, port == 22 ? "%s" : "[%s]:%u", host, port);
	if (search(own_file(path, "/known_hosts"), name, key))
		return;
	sprintf(TEXT, "%s is not in %s%s.\nIts key is %s.\n", name, path,
	    has_hashes ? ", unless among the hashed names, which ssh11 cannot read" : "",
	    key_fingerprint(fingerprint, key));
	if (!terminal_can_ask()) {
		say(TEXT);
		ssh_fail(BYE_HOST_KEY, "a new host is trusted only from a terminal");
	}
	terminal_show(TEXT);
	terminal_ask("To trust it, type yes or that fingerprint: ", 1, answer, sizeof answer);
	if (strcasecmp(answer, "yes") != 0 && strcmp(answer, fingerprint) != 0)
		ssh_fail(BYE_HOST_KEY, "the host's key is not trusted");
	append(path, name, key);
}
