/* Ed25519's keys and signatures, as SSH writes them (RFC 8709). */
#include <ssh/ssh.h>

#define	FILE_MOST	4096		/* bytes of a private key's file that are read */
#define	TYPE		11
#define	BLOB(size)	(4 + TYPE + 4 + (size))

char key_type[] = "ssh-ed25519";

/*
 * Read the seed and the public key.  The answer is NULL, or what is wrong; and then errno is
 * ENOENT only if there is no such file.  It uses BUFFER_TOP.
 */
char *
key_read_private(pair, name)
	char *pair, *name;
{
	struct keyline record;
	struct stat status;
	register char *from, *to;
	char *cause;
	int fd, size;

	if ((fd = open(name, O_RDONLY)) < 0)
		return strerror(errno);
	size = fstat(fd, &status) < 0 ? -1 : read(fd, BUFFER_TOP, FILE_MOST);
	close(fd);
	if (size < 0)
		return strerror(errno);
	errno = 0;
	for (from = to = BUFFER_TOP; from != BUFFER_TOP + size; from++)
		if (*from != 0)			/* as half of UTF-16 is */
			*to++ = *from;
	*to = 0;
	if ((cause = key_parse_private(BUFFER_TOP, &record)) == NULL) {
		if (status.st_mode & 077)
			cause = "others may read or write it; use chmod 600";
		else
			bcopy(record.pair, pair, 2 * CHACHA_KEY);
	}
	chacha_wipe(BUFFER_TOP, size);
	return cause;
}

/* Write a public key or a signature, with its type, as one string. */
void
key_put(bytes, size)
	char *bytes;
	unsigned size;
{
	put_int(BLOB(size));
	put_text(key_type);
	put_string(bytes, size);
}

/* Read such a string.  The answer is NULL if it holds anything else. */
char *
key_get(size)
	unsigned size;
{
	unsigned have;
	register char *blob = get_string(&have);

	if (have != BLOB(size) || long_load(blob) != TYPE || bcmp(blob + 4, key_type, TYPE) != 0 ||
	    long_load(blob + 4 + TYPE) != (u32)size)
		return NULL;
	return blob + BLOB(0);
}

/* Base64 with no padding, for what is public. */
static void
encode(text, bytes, size)
	register char *text;
	char *bytes;
	int size;
{
	register unsigned pair;
	int bit, digit;

	for (bit = 0; bit < 8 * size; bit += 6) {
		pair = BYTE(bytes[bit / 8]) << 8;
		if (bit / 8 + 1 < size)
			pair |= BYTE(bytes[bit / 8 + 1]);
		digit = pair >> (10 - bit % 8) & 077;
		*text++ = digit < 26 ? 'A' + digit : digit < 52 ? 'a' + digit - 26 :
		    digit < 62 ? '0' + digit - 52 : "+/"[digit - 62];
	}
	*text = 0;
}

/* The next three write messages, so they must not come between packet_begin and packet_send. */
char *
key_text(text, key)
	char *text, *key;
{
	char string[4 + BLOB(CHACHA_KEY)];

	put_into(string, sizeof string);
	key_put(key, CHACHA_KEY);
	encode(text, string + 4, BLOB(CHACHA_KEY));
	return text;
}

char *
key_fingerprint(text, key)
	char *text, *key;
{
	char string[4 + BLOB(CHACHA_KEY)];
	struct chacha_sha256 hash;

	put_into(string, sizeof string);
	key_put(key, CHACHA_KEY);
	chacha_sha256_init(&hash);
	chacha_sha256_update(&hash, string + 4, BLOB(CHACHA_KEY));
	chacha_sha256_final(&hash, string);
	strcpy(text, "SHA256:");
	encode(text + 7, string, CHACHA_DIGEST);
	return text;
}

/* What a user signs, in order to log in (RFC 4252, 7).  The answer is its size. */
unsigned
key_auth_message(message, user, key)
	char *message, *user, *key;
{
	put_into(message, AUTH_MESSAGE);
	put_string(kex_session, CHACHA_DIGEST);
	put_byte(MSG_AUTH_REQUEST);
	key_put_request(user, key);
	return put_at - message;
}

/* That request's fields, up to its signature. */
void
key_put_request(user, key)
	char *user, *key;
{
	put_text(user);
	put_text("ssh-connection");
	put_text("publickey");
	put_byte(1);
	put_text(key_type);
	key_put(key, CHACHA_KEY);
}
