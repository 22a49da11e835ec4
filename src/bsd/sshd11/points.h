/*
 * Ed25519's public points.  The entry points are in lib/sshd/, and
 * prim/curve25519/ed25519_steps.m4 says what "steps" are.
 */
#define	POINT_WORDS	51
#define	LABEL_SIZE	22

/* It has STORED_POINT bytes, of defs.s.  The assembly uses only the first part. */
struct point {
	short		words[POINT_WORDS];
	char		label[LABEL_SIZE];
	unsigned short	sums[2];
};

/* 0, unless no signature is good under this key. */
int	point_of_key P((struct point *point, char *key));

void	point_sum P((struct point *point, struct point *list, char *steps));

/* From the 64 bytes of R and the key, make k in the first 32 of 64. */
void	point_challenge P((char *k, char *points, char *message, unsigned size));

/*
 * Replace S, which is below L and at an even address, by the 32 bytes of S B and a sum.
 * That has 14 doublings or more.  Gives 0, unless the result's order is 8 or less.
 */
int	point_commitment P((char *s, int doublings, struct point *list, char *steps));
