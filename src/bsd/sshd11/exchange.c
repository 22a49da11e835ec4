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

	theirs = kex_get_share();
	get_end();
	if (kex_terms.is_hybrid &&
	    chacha_mlkem_encapsulate(kex_mlkem, KEX_ROOM, theirs, kex_mlkem) < 0)
		ssh_fail(BYE_KEY_EXCHANGE, "the other end's ML-KEM key is malformed");
	kex_conclude(digest, host_pair + CHACHA_KEY, KEX_ROOM, theirs);
	key_sign(signature, host_pair, digest, sizeof digest);
	packet_begin(MSG_ECDH_REPLY);
	key_put(host_pair + CHACHA_KEY, CHACHA_KEY);
	kex_put_share(KEX_ROOM);
	key_put(signature, sizeof signature);
	packet_send();
	kex_switch();
}
