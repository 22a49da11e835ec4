/*
 * The key exchange, but for its two messages that differ between the ends: curve25519-sha256
 * (RFC 8731), with the strict rules of OpenSSH's PROTOCOL.
 */
#include <ssh/ssh.h>

#define	COOKIE		16
#define	OFFER_MOST	320

int kex_state;
u32 kex_traffic_most = 1L << 30;
char kex_public[CHACHA_KEY], kex_session[CHACHA_DIGEST];

static char method[] = "curve25519-sha256";
static char older_name[] = "curve25519-sha256@libssh.org";
static char cipher[] = "chacha20-poly1305@openssh.com";
static char none[] = "none";
static char *strict[] = { "kex-strict-c-v00@openssh.com", "kex-strict-s-v00@openssh.com" };

static struct chacha_sha256 versions, hash;
static int is_strict, skips_guess;
static struct {
	char	secret[CHACHA_KEY];
	char	cookie[CHACHA_DIGEST512 - CHACHA_KEY];
	char	keys[2][2 * CHACHA_KEY];	/* to the server, and from it */
} fresh;

static void
hash_string(to, bytes, size)
	struct chacha_sha256 *to;
	char *bytes;
	unsigned size;
{
	char length[4];

	long_store(length, (u32)size);
	chacha_sha256_update(to, length, 4);
	chacha_sha256_update(to, bytes, size);
}

/* Every exchange hash begins with these. */
void
kex_versions(client, server)
	char *client, *server;
{
	chacha_sha256_init(&versions);
	hash_string(&versions, client, strlen(client));
	hash_string(&versions, server, strlen(server));
}

/* Our MSG_KEXINIT, after its type.  The cipher has its own MAC, but some want one named. */
static void
put_offer()
{
	char methods[80];
	register int i;
	static char mac[] = "hmac-sha2-256";
	static char *lists[] = { key_type, cipher, cipher, mac, mac, none, none, "", "" };

	put_bytes(fresh.cookie, COOKIE);
	sprintf(methods, "%s,%s,%s", method, older_name, strict[ssh_is_server]);
	put_text(methods);
	for (i = 0; i < sizeof lists / sizeof *lists; i++)
		put_text(lists[i]);
	put_byte(0);
	put_int(0);
}

static void
hash_offer()
{
	char offer[OFFER_MOST];

	put_into(offer, sizeof offer);
	put_byte(MSG_KEXINIT);
	put_offer();
	hash_string(&hash, offer, (unsigned)(put_at - offer));
}

/* Begin an exchange.  Our public value is worked out while the offers cross. */
void
kex_offer()
{
	struct chacha_sha512 stretch;
	int error;

	if ((error = chacha_draw(fresh.secret)) != 0)
		ssh_fail(BYE_KEY_EXCHANGE, error == -1 ? "cannot read and replace the seed" :
		    "no seed; give \"chacha -s\" dice or a line from \"chacha11 seed\"");
	chacha_sha512_init(&stretch);
	chacha_sha512_update(&stretch, fresh.secret, CHACHA_KEY);
	chacha_sha512_final(&stretch, (char *)&fresh);
	packet_begin(MSG_KEXINIT);
	put_offer();
	packet_send();
	kex_state = KEX_OFFERED;
	link_flush();
	chacha_x25519_base(kex_public, fresh.secret);
}

/* The other end's next list must have this name.  The answer is 1 if it begins with it. */
static int
require(name)
	char *name;
{
	char cause[80], *list;
	unsigned size;
	int place;

	list = get_string(&size);
	if (name == method && !packet_in.is_keyed)
		is_strict = list_has(list, size, strict[!ssh_is_server]) != 0;
	if ((place = list_has(list, size, name)) == 0 &&
	    (name != method || list_has(list, size, older_name) == 0)) {
		sprintf(cause, "both ends must offer %s", name == none ? "no compression" : name);
		ssh_fail(BYE_KEY_EXCHANGE, cause);
	}
	return place == 1;
}

static void
receive_offer()
{
	unsigned size = get_left + 1, unused;
	char *offer = get_bytes(0) - 1;
	int is_first;

	get_bytes(COOKIE);
	is_first = require(method);
	is_first &= require(key_type);
	require(cipher);
	require(cipher);
	get_string(&unused);
	get_string(&unused);
	require(none);
	require(none);
	get_string(&unused);
	get_string(&unused);
	skips_guess = get_byte() && !is_first;
	get_long();
	get_end();

	if (kex_state == KEX_IDLE)
		kex_offer();
	bcopy(&versions, &hash, sizeof hash);
	if (!ssh_is_server)
		hash_offer();
	hash_string(&hash, offer, size);
	if (ssh_is_server)
		hash_offer();
	kex_state = KEX_AGREED;
	exchange_start();
}

/* RFC 4253, 7.2: 64 bytes, from two hashes. */
static void
derive(keys, letter, shared, digest)
	char *keys, *shared, *digest;
	int letter;
{
	char more[2 * CHACHA_DIGEST + 1];

	put_into(more, sizeof more);
	put_bytes(digest, CHACHA_DIGEST);
	put_byte(letter);
	put_bytes(kex_session, CHACHA_DIGEST);
	chacha_sha256_init(&hash);
	hash_secret(keys, &hash, shared, more, sizeof more);
	bcopy(keys, more + CHACHA_DIGEST, CHACHA_DIGEST);
	chacha_sha256_init(&hash);
	hash_secret(keys + CHACHA_DIGEST, &hash, shared, more, 2 * CHACHA_DIGEST);
	chacha_wipe(more, sizeof more);
}

/* Work out the keys, and the exchange hash, which the host signs. */
void
kex_conclude(digest, host_key, their_public)
	char *digest, *host_key, *their_public;
{
	char fields[3 * CHACHA_KEY + 32];

	put_into(fields, sizeof fields);
	key_put(host_key, CHACHA_KEY);
	put_string(ssh_is_server ? their_public : kex_public, CHACHA_KEY);
	put_string(ssh_is_server ? kex_public : their_public, CHACHA_KEY);
	chacha_sha256_update(&hash, fields, (unsigned)(put_at - fields));
	if (chacha_x25519(fresh.secret, fresh.secret, their_public) < 0)
		ssh_fail(BYE_KEY_EXCHANGE, "the other end's X25519 value has low order");
	hash_secret(digest, &hash, fresh.secret, fields, 0);
	if (!packet_in.is_keyed)
		bcopy(digest, kex_session, CHACHA_DIGEST);
	derive(fresh.keys[0], 'C', fresh.secret, digest);
	derive(fresh.keys[1], 'D', fresh.secret, digest);
	chacha_wipe(fresh.secret, CHACHA_KEY);
}

static void
use(way, keys)
	register struct direction *way;
	char *keys;
{
	bcopy(keys, way->keys, sizeof way->keys);
	way->is_keyed = 1;
	way->is_ready = 0;
	if (is_strict)
		way->number = 0;
}

void
kex_switch()
{
	packet_begin(MSG_NEWKEYS);
	packet_send();
	use(&packet_out, fresh.keys[ssh_is_server]);
	kex_state = KEX_SWITCHED;
}

/* Take a message that belongs to an exchange, or that has come in the middle of one. */
void
kex_receive(type)
	int type;
{
	if (type == MSG_KEXINIT && kex_state <= KEX_OFFERED)
		receive_offer();
	else if (kex_state == KEX_AGREED && skips_guess &&
	    type >= MSG_ECDH_INIT && type < MSG_AUTH_REQUEST)
		skips_guess = 0;
	else if (kex_state == KEX_AGREED && type == (ssh_is_server ? MSG_ECDH_INIT : MSG_ECDH_REPLY))
		exchange_finish();
	else if (kex_state == KEX_SWITCHED && type == MSG_NEWKEYS) {
		get_end();
		use(&packet_in, fresh.keys[!ssh_is_server]);
		kex_forget();
		kex_state = KEX_IDLE;
		packet_traffic = 0;
		packet_send_held();
	} else
		ssh_out_of_turn();
}

void
kex_forget()
{
	chacha_wipe(&fresh, sizeof fresh);
}
