/* Packets, under chacha20-poly1305@openssh.com: see OpenSSH's PROTOCOL.chacha20poly1305. */
#include <ssh/ssh.h>

#define	HEAD		5		/* the packet's length, and its padding's */
#define	BLOCK		8
#define	PAYLOAD_MOST	(2 * GOING_WORDS - (HEAD + 4 + BLOCK + CHACHA_TAG))
#define	SECRET_BLOCK	128		/* hides the length of a password */

short ssh_buffer[BUFFER_WORDS];
struct direction packet_in, packet_out;
u32 packet_traffic;

static unsigned have, need = 4;		/* bytes of the packet that is coming */

/* Replies that must wait for new keys, each after a byte of length. */
static char held[160];
static unsigned held_size;

static void
start(cipher, key, number)
	struct chacha *cipher;
	char *key;
	u32 number;
{
	char nonce[8];

	bzero(nonce, 4);
	long_store(nonce + 4, number);
	chacha_init(cipher, key, nonce, 8, 20);
}

/* Work out all the keystream that the next packet needs, if it is short. */
static void
prepare(way)
	register struct direction *way;
{
	struct {
		struct chacha cipher;
		char blocks[2 * AHEAD];
	} s;

	if (!way->is_keyed || way->is_ready)
		return;
	start(&s.cipher, way->keys + CHACHA_KEY, way->number);
	bzero(way->for_length, 4);
	chacha_xor(&s.cipher, way->for_length, 4);
	start(&s.cipher, way->keys, way->number);
	bzero(s.blocks, sizeof s.blocks);
	chacha_xor(&s.cipher, s.blocks, sizeof s.blocks);
	bcopy(s.blocks, way->mac_key, CHACHA_KEY);
	bcopy(s.blocks + AHEAD, way->for_body, AHEAD);
	chacha_wipe(&s, sizeof s);
	way->is_ready = 1;
}

/* Once a packet has gone, there is likely to be time to spare before the next key is typed. */
void
packet_prepare()
{
	if (link_unsent == 0 && !packet_out.is_ready) {
		prepare(&packet_out);
		prepare(&packet_in);
	}
}

static void
crypt_length(way, length)
	struct direction *way;
	char *length;
{
	prepare(way);
	keystream_xor(way->for_length, length, 4);
}

static void
crypt_text(way, text, size)
	struct direction *way;
	char *text;
	unsigned size;
{
	struct chacha cipher;

	keystream_xor(way->for_body, text, MIN(size, AHEAD));
	if (size > AHEAD) {
		start(&cipher, way->keys, way->number);
		chacha_counter(&cipher, 0L, 2L);
		chacha_xor(&cipher, text + AHEAD, size - AHEAD);
		chacha_wipe(&cipher, sizeof cipher);
	}
}

/* After crypt_length: seal what follows the length, or check it and open it.  The tag comes last. */
static void
crypt_body(way, packet, size)
	struct direction *way;
	char *packet;
	unsigned size;
{
	struct chacha_poly1305 mac;
	char *tag = packet + 4 + size;

	way->is_ready = 0;
	if (way == &packet_out)
		crypt_text(way, packet + 4, size);
	chacha_poly1305_init(&mac, way->mac_key);
	chacha_poly1305_update(&mac, packet, 4 + size);
	if (way == &packet_out) {
		chacha_poly1305_final(&mac, tag);
		return;
	}
	chacha_poly1305_final(&mac, way->mac_key);
	if (chacha_verify(way->mac_key, tag, CHACHA_TAG) != 0)
		ssh_fail(BYE_MAC, "a packet was changed on its way");
	crypt_text(way, packet + 4, size);
}

int
packet_is_wanted()
{
	return need <= BUFFER_LOW || channel_queued == 0;
}

/* The length has come. */
static void
measure()
{
	char bytes[4];
	u32 length;

	bcopy(BUFFER, bytes, 4);
	if (packet_in.is_keyed)
		crypt_length(&packet_in, bytes);
	length = long_load(bytes);
	need = (unsigned)length + (packet_in.is_keyed ? 4 + CHACHA_TAG : 4);
	if (length < BLOCK || length > PACKET_MOST || need % BLOCK != (packet_in.is_keyed ? 4 : 0))
		ssh_fail(BYE_PROTOCOL, "a packet's length is wrong, or over 35,000");
	if (need > KEX_ROOM - BUFFER)
		kex_empty_room();
}

/* Once link_in is ready.  If that completes a packet, the answer is 1, and get_ reads it. */
int
packet_read()
{
	register unsigned size, padding;

	if (need > (unsigned)BUFFER_LOW + WINDOW) {
		link_flush();
		link_fill(BUFFER + have, need - have);
	} else if ((have += link_read(BUFFER + have, need - have)) != need)
		return 0;
	if (need == 4) {
		measure();
		return 0;
	}
	packet_traffic += need;
	size = need - 4;
	have = 0;
	need = 4;
	if (packet_in.is_keyed)
		crypt_body(&packet_in, BUFFER, size -= CHACHA_TAG);
	packet_in.number++;
	padding = BYTE(BUFFER[4]);
	if (padding < 4 || padding + 2 > size)
		ssh_fail(BYE_PROTOCOL, "a packet's padding is wrong");
	get_from(BUFFER + HEAD, size - 1 - padding);
	return 1;
}

/* put_ then writes the message.  This waits for the last one to go. */
void
packet_begin(type)
	int type;
{
	link_flush();
	put_into(GOING + HEAD, PAYLOAD_MOST);
	put_byte(type);
}

void
packet_send()
{
	register unsigned size = put_at - (GOING + HEAD), padding;
	int type = GOING[HEAD];

	if (kex_state != KEX_IDLE && type >= MSG_AUTH_REQUEST) {
		if (size >= sizeof held - held_size)
			ssh_fail(BYE_PROTOCOL, "too many requests amid a key exchange");
		held[held_size] = size;
		bcopy(GOING + HEAD, held + held_size + 1, size);
		held_size += 1 + size;
		return;
	}

	/* Under a stream cipher the padding need not be random. */
	padding = 4 + (-(size + (packet_out.is_keyed ? 1 : HEAD) + 4) & (BLOCK - 1));
	if (type == MSG_AUTH_REQUEST || type == MSG_AUTH_ANSWER)
		padding = 4 + (-(size + 1 + 4) & (SECRET_BLOCK - 1));
	if (size + padding > PAYLOAD_MOST + 4 + BLOCK)
		wire_fault("a message is too long to send");
	bzero(put_at, padding);
	GOING[4] = padding;
	size += 1 + padding;
	long_store(GOING, (u32)size);
	if (packet_out.is_keyed) {
		crypt_length(&packet_out, GOING);
		crypt_body(&packet_out, GOING, size);
		size += CHACHA_TAG;
	}
	packet_out.number++;
	packet_traffic += 4 + size;
	link_send(GOING, 4 + size);
}

void
packet_send_held()
{
	register char *at;

	for (at = held; at != held + held_size; at += 1 + BYTE(*at)) {
		packet_begin(at[1]);
		put_bytes(at + 2, BYTE(*at) - 1);
		packet_send();
	}
	held_size = 0;
}
