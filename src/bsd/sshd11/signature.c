/* Checking a user's signature. */
#include <unix.h>
#include <chacha.h>
#include <sshd11/signature.h>

int
signature_check(signature, key, message, size, room)
	char *signature, *key, *message, *room;
	unsigned size;
{
	return chacha_ed25519_verify(signature, key, message, size);
}

int
signature_is_known(key)
	char *key;
{
	return 1;
}

void
signature_remember(key, room)
	char *key, *room;
{
}
