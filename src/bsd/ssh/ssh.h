/*
 * The SSH transport, for sshd11 and ssh11: RFC 4253, with one cipher, and one channel of RFC 4254.
 * Nothing is allocated.  A failure ends the program, by way of ssh_exit.
 */
#include <unix.h>
#include <chacha.h>
#include <ssh/assembly.h>
#include <ssh/wire.h>

#define	MSG_DISCONNECT		1
#define	MSG_IGNORE		2
#define	MSG_UNIMPLEMENTED	3
#define	MSG_DEBUG		4
#define	MSG_SERVICE_REQUEST	5
#define	MSG_SERVICE_ACCEPT	6
#define	MSG_KEXINIT		20
#define	MSG_NEWKEYS		21
#define	MSG_ECDH_INIT		30
#define	MSG_ECDH_REPLY		31
#define	MSG_AUTH_REQUEST	50
#define	MSG_AUTH_FAILURE	51
#define	MSG_AUTH_SUCCESS	52
#define	MSG_AUTH_BANNER		53
#define	MSG_AUTH_QUERY		60	/* its meaning depends on the method */
#define	MSG_AUTH_ANSWER		61
#define	MSG_GLOBAL_REQUEST	80
#define	MSG_GLOBAL_FAILURE	82
#define	MSG_OPEN		90
#define	MSG_OPEN_SUCCESS	91
#define	MSG_OPEN_FAILURE	92
#define	MSG_WINDOW_ADJUST	93
#define	MSG_DATA		94
#define	MSG_EXTENDED_DATA	95
#define	MSG_EOF			96
#define	MSG_CLOSE		97
#define	MSG_REQUEST		98
#define	MSG_SUCCESS		99
#define	MSG_FAILURE		100

/* Reasons for disconnecting. */
#define	BYE_PROTOCOL		2
#define	BYE_KEY_EXCHANGE	3
#define	BYE_MAC			5
#define	BYE_SERVICE		7
#define	BYE_VERSION		8
#define	BYE_HOST_KEY		9
#define	BYE_APPLICATION		11
#define	BYE_CROWDED		12
#define	BYE_LOGIN		14

/* Limits, in bytes. */
#define	PACKET_MOST	35000L		/* a packet's length field */
#define	WINDOW		16384		/* of a channel's data that may be on its way here, */
#define	DATA_IN		8192		/*   in one packet that comes, */
#define	DATA_OUT	2048		/*   and in one that goes */
#define	USER_MOST	32

/*
 * One buffer holds the packet that is coming.  Only a very long one needs all of it, so the rest
 * has other uses.  From low to high, with what a packet does if it would reach each:
 *
 * KEX_ROOM	ssh11's ML-KEM key, or sshd11's ciphertext.  The key is wiped, and made again later.
 * BUFFER_TOP	the channel's queue, or scratch while there is no channel.  It waits for that to empty.
 * GOING	the packet that is going.  It waits for that too, and then comes with nothing between.
 *		So read a message before packet_begin, unless it is known to be short.
 */
#define	BUFFER_WORDS	17510		/* cc takes no array of so many chars */
#define	GOING_WORDS	(DATA_OUT / 2 + 25)	/* with a message's fields, padding and tag */
extern short ssh_buffer[];
#define	BUFFER		((char *)ssh_buffer)
#define	BUFFER_LOW	((BUFFER_WORDS - GOING_WORDS - WINDOW / 2) * 2)
#define	BUFFER_TOP	(BUFFER + BUFFER_LOW)
#define	KEX_ROOM	(BUFFER_TOP - CHACHA_MLKEM_PRIVATE)
#define	GOING		((char *)&ssh_buffer[BUFFER_WORDS - GOING_WORDS])

/* The program's own. */
extern int ssh_is_server;
void	ssh_exit P((char *cause));	/* NULL if the other end has simply gone; does not return */
void	exchange_start P((void));	/* both ends have offered their algorithms */
void	exchange_finish P((void));	/* the other end's MSG_ECDH_ is to be read */

/* link.c: the descriptors, and waiting. */
#define	BIT(fd)		(1L << (fd))
extern int link_in, link_out;
extern long link_readable, link_writable;
extern char *link_stop;			/* a signal handler may put a cause here */
extern int link_is_closing;
extern unsigned link_unsent;
void	link_wait P((void));
void	link_wake P((void));
unsigned link_read P((char *bytes, unsigned size));
void	link_fill P((char *bytes, unsigned size));
void	link_send P((char *bytes, unsigned size));
void	link_flush P((void));
void	link_tune P((int fd));

/* packet.c */
#define	AHEAD		64		/* one block */
struct direction {
	char	keys[2 * CHACHA_KEY];	/* for the body, and for the length */
	int	is_keyed;
	u32	number;			/* of the next packet */
	int	is_ready;		/* these hold its keystream: */
	char	for_length[4], mac_key[CHACHA_KEY], for_body[AHEAD];
};
extern struct direction packet_in, packet_out;
extern u32 packet_traffic;		/* bytes both ways, since the last new keys */
void	packet_prepare P((void));
int	packet_is_wanted P((void));
int	packet_read P((void));
void	packet_begin P((int type));
void	packet_send P((void));
void	packet_send_held P((void));

/* offer.c */
struct terms {
	int	is_hybrid, is_strict;
	int	skips_guess;		/* their next packet is for another method */
};
void	offer_put P((void));
void	offer_get P((struct terms *terms));

/* kex.c */
#define	KEX_IDLE	0
#define	KEX_OFFERED	1		/* ours has gone */
#define	KEX_AGREED	2		/* theirs has come */
#define	KEX_SWITCHED	3		/* our MSG_NEWKEYS has gone */
extern int kex_state, kex_room_has_key;
extern u32 kex_traffic_most;
extern struct terms kex_terms;
extern char kex_session[];
extern char kex_mlkem[];		/* ML-KEM's random bytes; exchange_finish puts its secret there */
void	kex_versions P((char *client, char *server));
void	kex_offer P((void));
void	kex_receive P((int type));
void	kex_put_share P((char *ours));
char	*kex_get_share P((void));
void	kex_conclude P((char *digest, char *host_key, char *ours, char *theirs));
void	kex_switch P((void));
void	kex_empty_room P((void));
void	kex_forget P((void));

/* transport.c */
void	print_version P((void));
void	ssh_send_version P((void));
void	ssh_read_version P((int is_noisy));
int	ssh_step P((void));
int	ssh_receive P((void));
void	ssh_decline P((int type));
void	ssh_disconnect P((int reason, char *cause));
void	ssh_fail P((int reason, char *cause));
void	ssh_out_of_turn P((void));

/* secrets.c */
int	secrets_guard P((void));
void	secrets_forget P((void));
void	secrets_exit P((int status));

/* channel.c */
extern int channel_is_open;
extern int channel_sink;		/* where its data goes, or -1 to keep it waiting */
extern int channel_sink_errno;
extern int channel_sink_echoes;		/* it is a pty */
extern int channel_sources[];		/* of our data, and of our extended data; or -1 */
extern int channel_has_ended;		/* they are spent, and MSG_EOF has gone */
extern unsigned channel_queued, channel_window;
int	source_read P((int fd, char *bytes, unsigned size));	/* the program's own; as read(2) */
void	channel_put_terms P((void));
void	channel_open P((u32 number));
void	channel_start P((int source, int error_source));
void	channel_end_source P((int which));
void	channel_begin P((int type));
void	channel_request P((char *name, int wants_reply));
int	channel_receive P((int type));
char	*channel_get_data P((unsigned *size));
void	channel_send_close P((void));
void	channel_close P((void));
void	channel_watch P((void));
void	channel_move P((void));
void	channel_drain P((void));

/* keys.c */
#define	KEY_TEXT	69		/* a public key in base64, with a NUL */
#define	FINGERPRINT	52
#define	AUTH_MESSAGE	(USER_MOST + 140)
extern char key_type[];
char	*key_read_private P((char *pair, char *name));
void	key_put P((char *bytes, unsigned size));
char	*key_get P((unsigned size));
char	*key_text P((char *text, char *key));
char	*key_fingerprint P((char *text, char *key));
void	key_put_request P((char *user, char *key));
unsigned key_auth_message P((char *message, char *user, char *key));

/* lines.c: one text file is read at a time. */
extern int line_number, line_is_cut;
int	lines_open P((char *name));
char	*lines_next P((void));
void	lines_close P((void));

/* text.c */
char	*printable P((char *text, int keeps_lines));
long	number_in P((char *text, long least, long most));
unsigned list_has P((char *list, unsigned size, char *name));
