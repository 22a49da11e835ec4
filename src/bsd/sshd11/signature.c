/*
 * Checking a user's signature, by a stored table of the key's multiples if there is one.
 *
 * A table is the key A and two signed combs, as in prim/curve25519/comb.m4, with 8 teeth
 * each that are 16 bits apart.  The signature is good if S B - k A is spelled as its R is.
 * A table only ever says yes: all else is left to chacha_ed25519_verify.
 *
 * Each point bears a hash of its key, and sums that depend on its place, so that a damaged
 * one is never used.  They would not stop a forger, so only root may write a table.
 */
#include <unix.h>
#include <chacha.h>
#include <sshd11/points.h>
#include <sshd11/signature.h>

#define	FOLDER		"/usr/adm/sshd11"
#define	SLOTS		16		/* tables, which are named a, b, c ... */
#define	DRAFT		'_'		/* and the one that is being made */

#define	COMBS		2
#define	TEETH		8
#define	SPACING		16
#define	ENTRIES		128		/* in a comb */
#define	POINTS		(1 + COMBS * ENTRIES)
#define	PLACE(number)	((long)(number) * sizeof(struct point))

struct table {
	int	file;
	char	path[sizeof FOLDER + 2];
	char	label[CHACHA_DIGEST];
};

static char folder[] = FOLDER;

/* Fletcher's, modulo 2^16.  Another layout of the tables must start them differently. */
static void
add_up(point, number, sums)
	struct point *point;
	int number;
	unsigned short *sums;
{
	register unsigned short *word, first, second;

	first = second = number;
	for (word = (unsigned short *)point; word != point->sums; second += first)
		first += *word++;
	sums[0] = first;
	sums[1] = second;
}

/* 0 if a point is whole and this key's, 1 if it is another's, or -1. */
static int
fetch(table, number, point)
	register struct table *table;
	int number;
	register struct point *point;
{
	unsigned short sums[2];

	if (lseek(table->file, PLACE(number), 0) < 0 ||
	    read(table->file, (char *)point, sizeof *point) != sizeof *point)
		return -1;
	add_up(point, number + 1, sums);
	if (sums[0] != point->sums[0] || sums[1] != point->sums[1])
		return -1;
	return bcmp(point->label, table->label, LABEL_SIZE) != 0;
}

/* 0 if it was written. */
static int
store(table, number, point)
	register struct table *table;
	int number;
	register struct point *point;
{
	bcopy(table->label, point->label, LABEL_SIZE);
	add_up(point, number + 1, point->sums);
	return lseek(table->file, PLACE(number), 0) < 0 ||
	    write(table->file, (char *)point, sizeof *point) != sizeof *point;
}

/* Whether it is there, of this kind, and only root can change it. */
static int
is_safe(path, kind)
	char *path;
	unsigned kind;
{
	struct stat status;

	return lstat(path, &status) == 0 && status.st_uid == 0 &&
	    (status.st_mode & (S_IFMT | 022)) == kind;
}

static void
name(path, letter)
	register char *path;
	int letter;
{
	strcpy(path, folder);
	path += sizeof folder - 1;
	*path++ = '/';
	*path++ = letter;
	*path = '\0';
}

/*
 * Open the key's table, and give 1.  Or give 0, with the path that it should have: the first
 * from its own slot onward that is free or damaged, or else its own.
 */
static int
find(table, key)
	register struct table *table;
	char *key;
{
	struct chacha_sha256 hash;
	struct point point;
	register int tried, found;

	chacha_sha256_init(&hash);
	chacha_sha256_update(&hash, key, 32);
	chacha_sha256_final(&hash, table->label);
	for (tried = 0; ; tried++) {
		name(table->path, 'a' + (BYTE(table->label[0]) + tried) % SLOTS);
		if (tried == SLOTS || !is_safe(table->path, S_IFREG) ||
		    (table->file = open(table->path, O_RDONLY)) < 0)
			return 0;
		if ((found = fetch(table, 0, &point)) == 0)
			return 1;
		close(table->file);
		if (found < 0)
			return 0;
	}
}

/*
 * Whether the table shows the signature to be good.  The combs give (k | 1) A, as a sum of
 * 256 powers of two.  Each is added if the next higher bit of 2^256 + k is 1, or else subtracted.
 */
static int
confirms(table, signature, key, message, size, list)
	struct table *table;
	char *signature, *key, *message;
	unsigned size;
	struct point *list;
{
	short words[32];			/* for their even address */
	char *bytes = (char *)words, k[64], steps[(COMBS + 1) * SPACING + 1], *step = steps;
	struct point *point = list;
	int round, comb, tooth;
	register int bit, signs;

	if (signature[63] & 0360)		/* S might not be below L */
		return 0;
	bcopy(signature, bytes, 32);
	bcopy(key, bytes + 32, 32);
	point_challenge(k, bytes, message, size);
	k[32] = 1;
	for (round = SPACING - 1; round >= 0; round--) {
		for (comb = 0; comb < COMBS; comb++) {
			signs = 0;
			for (tooth = TEETH - 1; tooth >= 0; tooth--) {
				bit = (comb * TEETH + tooth) * SPACING + round + 1;
				signs += signs + (k[bit >> 3] >> (bit & 7) & 1);
			}
			*step++ = signs & ENTRIES ? '-' : '+';
			signs = signs & ENTRIES ? signs - ENTRIES : ENTRIES - 1 - signs;
			if (fetch(table, 1 + comb * ENTRIES + signs, point++))
				return 0;
		}
		if (round)
			*step++ = 'd';
	}
	if (!(k[0] & 1)) {
		*step++ = '+';
		if (fetch(table, 0, point))
			return 0;
	}
	*step = '\0';
	bcopy(signature + 32, bytes, 32);
	return point_commitment(bytes, SPACING - 1, list, steps) == 0 &&
	    bcmp(bytes, signature, 32) == 0;
}

int
signature_check(signature, key, message, size, room)
	char *signature, *key, *message, *room;
	unsigned size;
{
	struct table table;
	int found, good = 0;

	found = getuid() == 0 && is_safe(folder, S_IFDIR) && find(&table, key);
	if (found) {
		good = confirms(&table, signature, key, message, size, (struct point *)room);
		close(table.file);
	}
	if (good)
		return 0;
	if (chacha_ed25519_verify(signature, key, message, size))
		return -1;
	if (found)
		unlink(table.path);		/* it is damaged, and will be made again */
	return 0;
}

int
signature_is_known(key)
	char *key;
{
	struct table table;

	if (getuid() != 0)
		return 1;
	if (!is_safe(folder, S_IFDIR) || !find(&table, key))
		return 0;
	close(table.file);
	return 1;
}

/*
 * Write the table, and give 0.  An entry is an earlier one with one more tooth added, which
 * that one has subtracted.
 */
static int
fill(table, key, teeth)
	struct table *table;
	char *key;
	struct point *teeth;
{
	register struct point *pair = teeth + COMBS * TEETH;
	register int entry, tooth;
	int first;

	if (point_of_key(teeth, key) || store(table, 0, teeth))
		return -1;
	for (tooth = 1; tooth < COMBS * TEETH; tooth++)
		point_sum(teeth + tooth, teeth + tooth - 1, "+dddddddddddddddd");
	for (first = 1; first < POINTS; first += ENTRIES, teeth += TEETH) {
		point_sum(pair, teeth, "-------+");
		if (store(table, first, pair))
			return -1;
		for (entry = 1; entry < ENTRIES; entry++) {
			for (tooth = 0; !(entry >> tooth & 1); tooth++)
				continue;
			pair[0] = teeth[tooth];
			if (fetch(table, first + entry - (1 << tooth), pair + 1))
				return -1;
			point_sum(pair, pair, "+d+");
			if (store(table, first + entry, pair))
				return -1;
		}
	}
	return fsync(table->file);
}

/* The lock on the folder lets one process at a time make a table.  The rest do not wait. */
void
signature_remember(key, room)
	char *key, *room;
{
	struct table table;
	char draft[sizeof table.path];
	int lock;

	if (getuid() != 0)
		return;
	mkdir(folder, 0700);
	if (!is_safe(folder, S_IFDIR) || (lock = open(folder, O_RDONLY)) < 0)
		return;
	if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
		name(draft, DRAFT);
		unlink(draft);
		if (find(&table, key))
			close(table.file);
		else if ((table.file = open(draft, O_RDWR | O_CREAT | O_EXCL, 0600)) >= 0) {
			if (fill(&table, key, (struct point *)room) || rename(draft, table.path))
				unlink(draft);
			close(table.file);
		}
	}
	close(lock);
}
