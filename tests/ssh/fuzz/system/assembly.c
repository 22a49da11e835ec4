/*
 * Stand-ins for the assembly, which has tests of its own.  They touch what the real ones touch.
 * The cipher changes nothing, and every digest and tag is zeros, so that a changed message still
 * reaches its parser.  A signature is good if it begins with a 0.
 */
#include "system.h"
#include <chacha.h>
#include <ssh/assembly.h>
#include <sshd11/points.h>

#define SEE(bytes, size)	show(0, (const char *)(bytes), size)
#define CLEAR(pointer)		bzero(pointer, sizeof *(pointer))

#define HASH(name, size) \
	void name##_update(struct name *h, char *bytes, unsigned n) { CLEAR(h); SEE(bytes, n); } \
	void name##_final(struct name *h, char *digest) { CLEAR(h); bzero(digest, size); } \
	void name##_init(struct name *h) { CLEAR(h); }
HASH(chacha_poly1305, CHACHA_TAG)
HASH(chacha_sha256, CHACHA_DIGEST)

int chacha_shake_init(struct chacha_sha3 *h) { CLEAR(h); return 0; }
int chacha_sha3_update(struct chacha_sha3 *h UNUSED, char *s, unsigned n) { SEE(s, n); return 0; }
int chacha_shake_read(struct chacha_sha3 *h UNUSED, char *s, unsigned n) { bzero(s, n); return 0; }

/* A private key is all ones, so that it shows if a packet has been let overwrite it. */
void chacha_mlkem_keygen(char *private, char *seed)
{
	SEE(seed, CHACHA_MLKEM_SEED);
	for (int i = 0; i < CHACHA_MLKEM_PRIVATE; i++)
		private[i] = 1;
}

int chacha_mlkem_encapsulate(char *shared, char *ciphertext, char *public, char *random)
{
	SEE(public, CHACHA_MLKEM_PUBLIC);
	move(shared, random, CHACHA_KEY);
	bzero(ciphertext, CHACHA_MLKEM_CIPHERTEXT);
	return *public ? 0 : -1;
}

int chacha_mlkem_decapsulate(char *shared, char *ciphertext, char *private)
{
	for (int i = 0; i < CHACHA_MLKEM_PRIVATE; i++)
		if (private[i] != 1)
			engine_fail("the ML-KEM key was overwritten");
	SEE(ciphertext, CHACHA_MLKEM_CIPHERTEXT);
	bzero(shared, CHACHA_KEY);
	return -!!FAULT_HERE();
}

int chacha_init(struct chacha *c, char *key, char *nonce, int size)
{
	CLEAR(c);
	SEE(key, CHACHA_KEY);
	SEE(nonce, size);
	return 0;
}

unsigned chacha_xor(struct chacha *c UNUSED, char *bytes, unsigned size)
{
	SEE(bytes, size);
	return 0;
}

void keystream_xor(char *stream, char *bytes, unsigned size) { SEE(stream, size); SEE(bytes, size); }
int chacha_counter(struct chacha *c UNUSED) { return 0; }
int chacha_verify(char *a, char *b, unsigned size) { return -bcmp(a, b, size); }
void chacha_wipe(char *bytes, unsigned size) { bzero(bytes, size); }
void chacha_x25519_base(char *public, char *secret) { move(public, secret, CHACHA_KEY); }

int chacha_draw(char *bytes)
{
	bzero(bytes, CHACHA_KEY);
	return -FAULT_HERE() % 3;
}

int chacha_x25519(char *shared, char *secret UNUSED, char *public)
{
	move(shared, public, CHACHA_KEY);
	return *shared ? 0 : -1;
}

int chacha_ed25519_verify(char *signature, char *key, char *message, unsigned size)
{
	SEE(signature, CHACHA_SIGNATURE);
	SEE(key, CHACHA_KEY);
	SEE(message, size);
	signature_was_good = *signature == 0;
	return signature_was_good - 1;
}

void key_sign(char *signature, char *pair, char *message, unsigned size)
{
	SEE(pair, 2 * CHACHA_KEY);
	SEE(message, size);
	bzero(signature, CHACHA_SIGNATURE);
}

void hash_secret(char *digest, struct chacha_sha256 *hash, char *secret, char *more, unsigned size)
{
	if (size > 65)
		engine_fail("hash_secret has too much");
	SEE(secret, CHACHA_KEY);
	SEE(more, size);
	chacha_sha256_final(hash, digest);
}

int point_of_key(struct point *point, char *key)
{
	CLEAR(point);
	SEE(key, CHACHA_KEY);
	return FAULT_HERE();
}

void point_sum(struct point *point, struct point *list, char *steps)
{
	for (; *steps; steps++)
		if (*steps != 'd')
			SEE(list++, sizeof *list);
	CLEAR(point);
}

void point_challenge(char *k, char *points, char *message, unsigned size)
{
	SEE(points, 64);
	SEE(message, size);
	bzero(k, 64);
}

/* A table never says yes. */
int point_commitment(char *s, int doublings UNUSED, struct point *list, char *steps)
{
	point_sum(&(struct point){0}, list, steps);
	bzero(s, 32);
	return -1;
}

static char damaged[] = "A cause, which is longer than any that the real readers give, "
    "so that it tries the room that is kept for one.";

/* The line is "[field ...] type AAAAkey", where the key is 32 plain characters. */
char *key_parse_public(char *line, struct keyline *record)
{
	char *word;

	*record = (struct keyline){.first = line};
	if (*line == 0 || *line == '#')
		return "";
	while (word = strsep(&line, " "), line == NULL || strncmp(line, "AAAA", 4) != 0) {
		record->last = word;
		record->fields++;
		if (line == NULL)
			return damaged;
	}
	if (strcmp(word, "ssh-ed25519") != 0)
		record->type = word;
	record->key = line + 4;
	return record->type == NULL && strlen(record->key) >= CHACHA_KEY ? NULL : damaged;
}

char *key_parse_private(char *file, struct keyline *record)
{
	*record = (struct keyline){.pair = file, .key = file + CHACHA_KEY};
	return strlen(file) >= 2 * CHACHA_KEY ? NULL : damaged;
}

int key_patterns_match(char *name, char *list)
{
	return -(strcmp(name, list) != 0);
}
