/*
 * t-signature: sshd11's signatures, from C.
 *
 * A record is a word that chooses a job, 96 bytes of operands, and a message after a word
 * that counts it.  The answer is the job's value and 64 bytes of result.  All are at odd
 * addresses.  An argument is a user's number to become.
 */
#include <unix.h>
#include <chacha.h>
#include <ssh/assembly.h>
#include <sshd11/signature.h>

int	atoi();

static short room[8192];
static struct { short count; char odd, operands[96], message[300], result[64]; } record;

static void
take(bytes, size)
	char *bytes;
	int size;
{
	if (read(0, bytes, size) != size)
		_exit(0);
}

int
main(argc, argv)
	int argc;
	char **argv;
{
	struct chacha_sha256 hash;
	char *operands = record.operands, *key = operands + 64;
	short job, value;

	if (argc > 1 && setuid(atoi(argv[1])))
		return 1;
	for (;;) {
		take((char *)&job, 2);
		take(operands, 96);
		take((char *)&record.count, 2);
		take(record.message, record.count);
		bzero(record.result, 64);
		value = 0;
		switch (job) {
		case 0:				/* the signature and the key */
			value = signature_check(operands, key, record.message, record.count,
			    (char *)room);
			break;
		case 1:
			value = signature_is_known(key);
			break;
		case 2:
			signature_remember(key, (char *)room);
			break;
		case 3:				/* the pair */
			key_sign(record.result, operands, record.message, record.count);
			break;
		case 4:				/* the secret, and 64 bytes to follow it */
			chacha_sha256_init(&hash);
			chacha_sha256_update(&hash, record.message, record.count);
			hash_secret(record.result, &hash, operands, operands + 32, 64);
			break;
		}
		write(1, (char *)&value, 2);
		write(1, record.result, 64);
	}
}
