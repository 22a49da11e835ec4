/*
 * Calls libchacha as its standard input directs, for test_libchacha.py.
 *
 * A request is nine words: an operation and eight arguments.  LOAD and DUMP
 * move bytes to and from an arena.  Every other operation calls a function
 * and writes its value; arguments that it marks with A() are offsets in the
 * arena.
 */
#include <chacha.h>

#define	A(n)	((char *)arena + arg[n])
#define	L(n)	(*(long *)&arg[n])
#define	SIGALRM	14

int	arena[6000];
int	op, arg[8];
int	ticks;
char	beat[64];

get(bytes, count)
	char *bytes;
{
	int n;

	for (; count > 0; count -= n, bytes += n)
		if ((n = read(0, bytes, count)) <= 0)
			exit(0);
}

/* XOR the all-zero key's first block into beat. */
tick()
{
	static char zeros[CHACHA_KEY];
	struct chacha c;

	chacha_init(&c, zeros, zeros, 12, 20);
	chacha_xor(&c, beat, sizeof beat);
	ticks++;
}

/* The number of words below our caller's stack frame that match a word at p. */
residue(p, count)
	int *p;
{
	int below[1400];
	register int i, j, n = 0;

	for (i = 0; i < 1400; i++)
		for (j = 0; j < count; j++)
			n += below[i] == p[j];
	return n;
}

/* Copy to p the 4,400 bytes below our caller's stack frame. */
leftovers(p)
	int *p;
{
	int below[2200];

	bcopy(below, p, sizeof below);
}

/* Whether r2, r3 and r4 survive a call. */
kept()
{
	register int a = 1, b = 2, c = 3;

	chacha_xor(A(0), A(1), arg[2]);
	return a == 1 && b == 2 && c == 3;
}

/* Encrypt the same bytes again and again, until a signal has come. */
interrupted()
{
	static long often[] = { 0, 1, 0, 1 }, never[4];
	int passes;

	signal(SIGALRM, tick);
	setitimer(0, often, 0);
	for (passes = 0; ticks == 0; passes++)
		chacha_xor(A(0), A(1), arg[2]);
	setitimer(0, never, 0);
	return passes;
}

dispatch()
{
	static int sizes[] = {
		sizeof(struct chacha), sizeof(struct chacha_poly1305),
		sizeof(struct chacha_sealed), sizeof(struct chacha_message),
		sizeof(struct chacha_sha256), sizeof(struct chacha_sha512),
		sizeof(struct chacha_sha3), CHACHA_MLKEM_SEED, CHACHA_MLKEM_PRIVATE,
		CHACHA_MLKEM_PUBLIC, CHACHA_MLKEM_CIPHERTEXT
	};

	switch (op) {
	case 2:	return sizes[arg[0]];
	case 3:	return interrupted();
	case 4:	bcopy(beat, A(0), sizeof beat); return ticks;
	case 5:	return residue(A(0), arg[1]);
	case 6:	return chacha_init(A(0), A(1), A(2), arg[3], arg[4]);
	case 7:	return chacha_xor(A(0), A(1), arg[2]);
	case 8:	return chacha_seek(A(0), L(1));
	case 9:	return chacha_counter(A(0), L(1), L(3));
	case 10: chacha_poly1305_init(A(0), A(1)); return 0;
	case 11: chacha_poly1305_update(A(0), A(1), arg[2]); return 0;
	case 12: chacha_poly1305_final(A(0), A(1)); return 0;
	case 13: return chacha_aead_seal(A(0), A(1), arg[2], A(3), arg[4], A(5), arg[6], A(7));
	case 14: return chacha_aead_open(A(0), A(1), arg[2], A(3), arg[4], A(5), arg[6], A(7));
	case 15: chacha_seal_init(A(0), A(1), A(2), A(3)); return 0;
	case 16: return chacha_seal(A(0), A(1), arg[2]);
	case 17: return chacha_open_init(A(0), A(1), A(2));
	case 18: return chacha_open(A(0), A(1), arg[2]);
	case 19: return chacha_verify(A(0), A(1), arg[2]);
	case 20: chacha_wipe(A(0), arg[1]); return 0;
	case 21: return kept();
	case 22: return chacha_x25519(A(0), A(1), A(2));
	case 23: chacha_x25519_base(A(0), A(1)); return 0;
	case 24: chacha_sha256_init(A(0)); return 0;
	case 25: chacha_sha256_update(A(0), A(1), arg[2]); return 0;
	case 26: chacha_sha256_final(A(0), A(1)); return 0;
	case 27: chacha_hmac_sha256(A(0), A(1), arg[2], A(3), arg[4]); return 0;
	case 28: return chacha_hkdf_sha256(A(0), arg[1], A(2), arg[3], A(4), arg[5], A(6), arg[7]);
	case 29: leftovers(A(0)); return 0;
	case 30: chacha_ed25519_public(A(0), A(1)); return 0;
	case 31: chacha_ed25519_sign(A(0), A(1), A(2), arg[3]); return 0;
	case 32: return chacha_ed25519_verify(A(0), A(1), A(2), arg[3]);
	case 33: chacha_sha512_init(A(0)); return 0;
	case 34: chacha_sha512_update(A(0), A(1), arg[2]); return 0;
	case 35: chacha_sha512_final(A(0), A(1)); return 0;
	case 36: return chacha_sha3_init(A(0), arg[1]);
	case 37: return chacha_shake_init(A(0), arg[1]);
	case 38: return chacha_sha3_update(A(0), A(1), arg[2]);
	case 39: return chacha_sha3_final(A(0), A(1));
	case 40: return chacha_shake_read(A(0), A(1), arg[2]);
	case 41: chacha_mlkem_keygen(A(0), A(1)); return CHACHA_MLKEM_PUBLIC_IN(A(0)) - A(0);
	case 42: return chacha_mlkem_encapsulate(A(0), A(1), A(2), A(3));
	case 43: return chacha_mlkem_decapsulate(A(0), A(1), A(2));
	}
	exit(2);
}

main()
{
	int value;

	for (;;) {
		get(&op, 2);
		get(arg, sizeof arg);
		if (op == 0)
			get(A(0), arg[1]);
		else if (op == 1)
			write(1, A(0), arg[1]);
		else {
			value = dispatch();
			write(1, &value, 2);
		}
	}
}
