/*
 * The key exchange, but for its two messages that differ between the ends, with the strict rules
 * of OpenSSH's PROTOCOL.  In curve25519-sha256 (RFC 8731) each end's share is an X25519 value.
 * mlkem768x25519-sha256 (draft-ietf-sshm-mlkem-hybrid-kex) puts an ML-KEM part before that:
 * the client's public key, or the server's ciphertext.
 */
#include <ssh/ssh.h>

#define	COOKIE		16
#define	OFFER_MOST	320

int kex_state, kex_room_has_key;
u32 kex_traffic_most = 1L << 30;
struct terms kex_terms;
char kex_session[CHACHA_DIGEST], kex_mlkem[CHACHA_MLKEM_SEED];

static struct chacha_sha256 versions, hash;
static char our_x25519[CHACHA_KEY];
static struct {
	char	secret[CHACHA_KEY];		/* X25519's, and then K */
	char	cookie[COOKIE];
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

static void
hash_offer()
{
	char offer[OFFER_MOST];

	put_into(offer, sizeof offer);
	put_byte(MSG_KEXINIT);
	put_bytes(fresh.cookie, COOKIE);
	offer_put();
	hash_string(&hash, offer, (unsigned)(put_at - offer));
}

/* All that is random in an exchange. */
static void
draw()
{
	struct chacha_sha3 stretch;
	int error;

	if ((error = chacha_draw(fresh.secret)) != 0)
		ssh_fail(BYE_KEY_EXCHANGE, error == -1 ? "cannot read and replace the seed" :
		    "no seed; give \"chacha -s\" dice or a line from \"chacha11 seed\"");
	chacha_shake_init(&stretch, 256);
	chacha_sha3_update(&stretch, fresh.secret, CHACHA_KEY);
	chacha_shake_read(&stretch, fresh.secret, CHACHA_KEY);
	chacha_shake_read(&stretch, fresh.cookie, COOKIE);
	chacha_shake_read(&stretch, kex_mlkem, sizeof kex_mlkem);
	chacha_wipe(&stretch, sizeof stretch);
}

/* Our X25519 value is worked out while the offers cross. */
static void
send_offer()
{
	packet_begin(MSG_KEXINIT);
	put_bytes(fresh.cookie, COOKIE);
	offer_put();
	packet_send();
	kex_state = KEX_OFFERED;
	link_flush();
	chacha_x25519_base(our_x25519, fresh.secret);
}

/* Begin an exchange. */
void
kex_offer()
{
	draw();
	send_offer();
}

/* Theirs is hashed before ours is sent, which would spoil a very long one. */
static void
receive_offer()
{
	unsigned size = get_left + 1;
	char *offer = get_bytes(COOKIE) - 1;

	offer_get(&kex_terms);
	if (kex_state == KEX_IDLE)
		draw();
	bcopy(&versions, &hash, sizeof hash);
	if (!ssh_is_server)
		hash_offer();
	hash_string(&hash, offer, size);
	if (ssh_is_server)
		hash_offer();
	if (kex_state == KEX_IDLE)
		send_offer();
	kex_state = KEX_AGREED;
	exchange_start();
}

/* The size of the ML-KEM part of one end's share. */
static unsigned
mlkem_size(of_server)
	int of_server;
{
	return !kex_terms.is_hybrid ? 0 : of_server ? CHACHA_MLKEM_CIPHERTEXT : CHACHA_MLKEM_PUBLIC;
}

/* Write our share, given its ML-KEM part. */
void
kex_put_share(ours)
	char *ours;
{
	put_int(mlkem_size(ssh_is_server) + CHACHA_KEY);
	put_bytes(ours, mlkem_size(ssh_is_server));
	put_bytes(our_x25519, CHACHA_KEY);
}

/* Read the other end's. */
char *
kex_get_share()
{
	unsigned size, wanted = mlkem_size(!ssh_is_server) + CHACHA_KEY;
	char cause[60], *share = get_string(&size);

	if (size != wanted) {
		sprintf(cause, "the other end's public value is not %u bytes", wanted);
		ssh_fail(BYE_KEY_EXCHANGE, cause);
	}
	return share;
}

static void
hash_share(mlkem, size, x25519)
	char *mlkem, *x25519;
	unsigned size;
{
	char length[4];

	long_store(length, (u32)(size + CHACHA_KEY));
	chacha_sha256_update(&hash, length, 4);
	chacha_sha256_update(&hash, mlkem, size);
	chacha_sha256_update(&hash, x25519, CHACHA_KEY);
}

/* Work out K, in place of our secret. */
static void
agree(their_x25519)
	char *their_x25519;
{
	struct chacha_sha256 both;

	if (chacha_x25519(fresh.secret, fresh.secret, their_x25519) < 0)
		ssh_fail(BYE_KEY_EXCHANGE, "the other end's X25519 value has low order");
	if (kex_terms.is_hybrid) {
		chacha_sha256_init(&both);
		chacha_sha256_update(&both, kex_mlkem, CHACHA_KEY);
		chacha_sha256_update(&both, fresh.secret, CHACHA_KEY);
		chacha_sha256_final(&both, fresh.secret);
	}
	chacha_wipe(kex_mlkem, sizeof kex_mlkem);
}

/* End the hash with K and some more.  The hybrid method's K is a string, and the other's an mpint. */
static void
hash_k(digest, more, size)
	char *digest, *more;
	unsigned size;
{
	if (kex_terms.is_hybrid) {
		hash_string(&hash, fresh.secret, CHACHA_KEY);
		chacha_sha256_update(&hash, more, size);
		chacha_sha256_final(&hash, digest);
	} else
		hash_secret(digest, &hash, fresh.secret, more, size);
}

/* RFC 4253, 7.2: 64 bytes, from two hashes. */
static void
derive(keys, letter, digest)
	char *keys, *digest;
	int letter;
{
	char more[2 * CHACHA_DIGEST + 1];

	put_into(more, sizeof more);
	put_bytes(digest, CHACHA_DIGEST);
	put_byte(letter);
	put_bytes(kex_session, CHACHA_DIGEST);
	chacha_sha256_init(&hash);
	hash_k(keys, more, sizeof more);
	bcopy(keys, more + CHACHA_DIGEST, CHACHA_DIGEST);
	chacha_sha256_init(&hash);
	hash_k(keys + CHACHA_DIGEST, more, 2 * CHACHA_DIGEST);
	chacha_wipe(more, sizeof more);
}

/*
 * Work out the keys, and the exchange hash, which the host signs.  "ours" and "theirs" are as for
 * kex_put_share and from kex_get_share.
 */
void
kex_conclude(digest, host_key, ours, theirs)
	char *digest, *host_key, *ours, *theirs;
{
	char field[2 * CHACHA_KEY];
	unsigned size = mlkem_size(!ssh_is_server);

	put_into(field, sizeof field);
	key_put(host_key, CHACHA_KEY);
	chacha_sha256_update(&hash, field, (unsigned)(put_at - field));
	if (ssh_is_server)
		hash_share(theirs, size, theirs + size);
	hash_share(ours, mlkem_size(ssh_is_server), our_x25519);
	if (!ssh_is_server)
		hash_share(theirs, size, theirs + size);
	agree(theirs + size);
	hash_k(digest, field, 0);
	if (!packet_in.is_keyed)
		bcopy(digest, kex_session, CHACHA_DIGEST);
	derive(fresh.keys[0], 'C', digest);
	derive(fresh.keys[1], 'D', digest);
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
	if (kex_terms.is_strict)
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
	else if (kex_state == KEX_AGREED && kex_terms.skips_guess &&
	    type >= MSG_ECDH_INIT && type < MSG_AUTH_REQUEST)
		kex_terms.skips_guess = 0;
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
kex_empty_room()
{
	if (kex_room_has_key)
		chacha_wipe(KEX_ROOM, CHACHA_MLKEM_PRIVATE);
	kex_room_has_key = 0;
}

void
kex_forget()
{
	chacha_wipe(kex_mlkem, sizeof kex_mlkem);
	chacha_wipe(&fresh, sizeof fresh);
}
