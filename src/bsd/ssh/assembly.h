/* What SSH takes from the assembly, beside libchacha.  The entry points are in lib/ssh/. */

/* A key that has been read: SSH_RECORD in defs.s.  It points into the text that it came from. */
struct keyline {
	char	*key;		/* the public key's 32 bytes */
	char	*comment;
	char	*pair;		/* of a private key: the seed, and the public key after it */
	char	*type;		/* of a line: the name of a type other than Ed25519, or NULL; */
	int	fields;		/*   a count of the fields before the type; */
	char	*first, *last;	/*   and if there are any, the first of them and the last */
};

/* These work in place, and give NULL or what is wrong.  That is "" for a comment or a blank line. */
char	*key_parse_public P((char *line, struct keyline *record));
char	*key_parse_private P((char *file, struct keyline *record));

/* 0 if the name matches a list of OpenSSH's patterns. */
int	key_patterns_match P((char *name, char *list));

/*
 * Ed25519, in half the time of chacha_ed25519_sign, since it takes the pair's public key on
 * trust.  So the message must be one that is never signed again.
 */
void	key_sign P((char *signature, char *pair, char *message, unsigned size));

/*
 * Finish a SHA-256, and wipe its context: add the 32 bytes of X25519's secret as an mpint, and
 * then up to 65 more.  The time says nothing of the mpint's length.
 */
void	hash_secret P((char *digest, struct chacha_sha256 *hash, char *secret,
	    char *more, unsigned size));

/* Encrypt or decrypt, with keystream that was made beforehand. */
void	keystream_xor P((char *stream, char *bytes, unsigned size));
