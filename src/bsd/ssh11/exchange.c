/* The client's half of a key exchange (RFC 5656, 4). */
#include <ssh11/client.h>

static char host_key[CHACHA_KEY];

void
exchange_start()
{
	packet_begin(MSG_ECDH_INIT);
	put_string(kex_public, CHACHA_KEY);
	packet_send();
}

void
exchange_finish()
{
	char digest[CHACHA_DIGEST], *key, *theirs, *signature;
	unsigned size;

	key = key_get(CHACHA_KEY);
	theirs = get_string(&size);
	signature = key_get(CHACHA_SIGNATURE);
	get_end();
	if (key == NULL || size != CHACHA_KEY || signature == NULL)
		wire_fault("the host's key, X25519 value or signature has the wrong form");
	kex_conclude(digest, key, theirs);
	if (chacha_ed25519_verify(signature, key, digest, sizeof digest) != 0)
		ssh_fail(BYE_HOST_KEY, "the host's signature is wrong");
	if (!packet_in.is_keyed) {
		bcopy(key, host_key, CHACHA_KEY);
		hosts_check(host_key);
	} else if (bcmp(key, host_key, CHACHA_KEY) != 0)
		ssh_fail(BYE_HOST_KEY, "the host's key changed in mid-connection");
	kex_switch();
}
