/*
 * libchacha: see chacha(3).  Link with -lchacha.
 */
#ifndef	_CHACHA_H_
#define	_CHACHA_H_

#define	CHACHA_KEY	32	/* bytes in a key */
#define	CHACHA_TAG	16	/* in a Poly1305 or AEAD tag */
#define	CHACHA_HEADER	24	/* in a sealed stream's header */
#define	CHACHA_START	32	/* before its first message */
#define	CHACHA_TEXT	4096	/* of text in a full message */
#define	CHACHA_MESSAGE	4113	/* in that message, sealed */
#define	CHACHA_DIGEST	32	/* in a SHA-256 digest or an HMAC */
#define	CHACHA_DIGEST512 64	/* in a SHA-512 digest */
#define	CHACHA_SIGNATURE 64	/* in an Ed25519 signature */

#define	CHACHA_MLKEM_SEED	64	/* bytes in ML-KEM-768's seed, keys and ciphertext */
#define	CHACHA_MLKEM_PRIVATE	2400
#define	CHACHA_MLKEM_PUBLIC	1184
#define	CHACHA_MLKEM_CIPHERTEXT	1088
#define	CHACHA_MLKEM_PUBLIC_IN(private)	((private) + 1152)

/* The contexts have room to spare, so that their sizes need never change. */
struct chacha		{ int opaque[80]; };
struct chacha_poly1305	{ int opaque[160]; };
struct chacha_sealed	{ int opaque[300]; };
struct chacha_sha256	{ int opaque[64]; };
struct chacha_sha512	{ int opaque[120]; };
struct chacha_sha3	{ int opaque[200]; };

/* Sealed, a message starts one byte before its text, whose address is even. */
struct chacha_message {
	union	{ int align; char bytes[2]; } head;
	char	text[CHACHA_TEXT + CHACHA_TAG];
};
#define	CHACHA_SEALED(m)	(&(m)->head.bytes[1])

int		chacha_init();
unsigned	chacha_xor();
int		chacha_seek();
int		chacha_counter();

void		chacha_poly1305_init();
void		chacha_poly1305_update();
void		chacha_poly1305_final();

int		chacha_aead_seal();
int		chacha_aead_open();

void		chacha_seal_init();
int		chacha_seal();
int		chacha_open_init();
int		chacha_open();

int		chacha_x25519();
void		chacha_x25519_base();

void		chacha_mlkem_keygen();
int		chacha_mlkem_encapsulate();
int		chacha_mlkem_decapsulate();

void		chacha_ed25519_public();
void		chacha_ed25519_sign();
int		chacha_ed25519_verify();

void		chacha_sha256_init();
void		chacha_sha256_update();
void		chacha_sha256_final();
void		chacha_hmac_sha256();
int		chacha_hkdf_sha256();

void		chacha_sha512_init();
void		chacha_sha512_update();
void		chacha_sha512_final();

int		chacha_sha3_init();
int		chacha_shake_init();
int		chacha_sha3_update();
int		chacha_sha3_final();
int		chacha_shake_read();

int		chacha_read_key();
int		chacha_draw();

int		chacha_verify();
void		chacha_wipe();

#endif
