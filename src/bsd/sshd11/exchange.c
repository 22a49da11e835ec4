/* The server's half of a key exchange (RFC 5656, 4). */
#include <sshd11/sshd.h>

char host_pair[2 * CHACHA_KEY];

/* The client speaks first. */
void
exchange_start()
{
}

/* The hash holds our new public value, so it is never signed twice, as key_sign demands. */
void
exchange_finish()
{
	char digest[CHACHA_DIGEST], signature[CHACHA_SIGNATURE], *theirs;
	unsigned size;

	theirs = get_string(&size);
	get_end();
	if (size != CHACHA_KEY)
		wire_fault("an X25519 value is not 32 bytes");
	kex_conclude(digest, host_pair + CHACHA_KEY, theirs);
	key_sign(signature, host_pair, digest, sizeof digest);
	packet_begin(MSG_ECDH_REPLY);
	key_put(host_pair + CHACHA_KEY, CHACHA_KEY);
	put_string(kex_public, CHACHA_KEY);
	key_put(signature, sizeof signature);
	packet_send();
	kex_switch();
}
