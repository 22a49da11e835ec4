/* The client's half of a key exchange (RFC 5656, 4). */
#include <ssh11/client.h>

static char host_key[CHACHA_KEY];

static void
make_key()
{
	if (kex_terms.is_hybrid && !kex_room_has_key) {
		chacha_mlkem_keygen(KEX_ROOM, kex_mlkem);
		kex_room_has_key = 1;
	}
}

void
exchange_start()
{
	make_key();
	packet_begin(MSG_ECDH_INIT);
	kex_put_share(CHACHA_MLKEM_PUBLIC_IN(KEX_ROOM));
	packet_send();
}

/* A reply of the right form is short, and so clear of KEX_ROOM. */
void
exchange_finish()
{
	char digest[CHACHA_DIGEST], *key, *theirs, *signature;

	key = key_get(CHACHA_KEY);
	theirs = kex_get_share();
	signature = key_get(CHACHA_SIGNATURE);
	get_end();
	if (key == NULL || signature == NULL)
		wire_fault("the host's key or signature has the wrong form");
	make_key();				/* if a long packet has taken its room */
	if (kex_terms.is_hybrid && chacha_mlkem_decapsulate(kex_mlkem, theirs, KEX_ROOM) < 0)
		ssh_fail(BYE_KEY_EXCHANGE, "our ML-KEM key is damaged");
	kex_conclude(digest, key, CHACHA_MLKEM_PUBLIC_IN(KEX_ROOM), theirs);
	kex_empty_room();
	if (chacha_ed25519_verify(signature, key, digest, sizeof digest) != 0)
		ssh_fail(BYE_HOST_KEY, "the host's signature is wrong");
	if (!packet_in.is_keyed) {
		bcopy(key, host_key, CHACHA_KEY);
		hosts_check(host_key);
	} else if (bcmp(key, host_key, CHACHA_KEY) != 0)
		ssh_fail(BYE_HOST_KEY, "the host's key changed in mid-connection");
	kex_switch();
}
