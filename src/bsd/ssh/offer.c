/* MSG_KEXINIT's lists: what we offer, and what is agreed (RFC 4253, 7.1). */
#include <ssh/ssh.h>

#define	HYBRID		0
#define	CLASSIC		1
#define	METHODS		3

static char *methods[METHODS] = {
	"mlkem768x25519-sha256", "curve25519-sha256", "curve25519-sha256@libssh.org"
};
static char cipher[] = "chacha20-poly1305@openssh.com";
static char none[] = "none";
static char *strict[] = { "kex-strict-c-v00@openssh.com", "kex-strict-s-v00@openssh.com" };

/* Ours, after its cookie.  The cipher has its own MAC, but some want one named. */
void
offer_put()
{
	char names[100];
	register int i;
	static char mac[] = "hmac-sha2-256";
	static char *lists[] = { key_type, cipher, cipher, mac, mac, none, none, "", "" };

	sprintf(names, "%s,%s,%s,%s", methods[0], methods[1], methods[2], strict[ssh_is_server]);
	put_text(names);
	for (i = 0; i < sizeof lists / sizeof *lists; i++)
		put_text(lists[i]);
	put_byte(0);
	put_int(0);
}

static void
lack(name)
	char *name;
{
	char cause[80];

	sprintf(cause, "both ends must offer %s", name == none ? "no compression" : name);
	ssh_fail(BYE_KEY_EXCHANGE, cause);
}

/* The other end's next list must have this name.  The answer is 1 if it begins with it. */
static int
require(name)
	char *name;
{
	unsigned size, place;
	char *list = get_string(&size);

	if ((place = list_has(list, size, name)) == 0)
		lack(name);
	return place == 1;
}

/* The client's order decides.  The answer is 1 if both ends' lists begin alike. */
static int
choose_method(terms)
	struct terms *terms;
{
	unsigned size, best = 0;
	char *list = get_string(&size);
	register unsigned place;
	register int i;

	for (i = 0; i < METHODS; i++)
		if ((place = list_has(list, size, methods[i])) != 0 &&
		    (best == 0 || (ssh_is_server && place < best))) {
			best = place;
			terms->is_hybrid = i == HYBRID;
		}
	if (best == 0)
		lack(methods[CLASSIC]);
	if (!packet_in.is_keyed)
		terms->is_strict = list_has(list, size, strict[!ssh_is_server]) != 0;
	return terms->is_hybrid && best == 1;
}

/* Read theirs, after its cookie.  Only the first says whether they are strict. */
void
offer_get(terms)
	struct terms *terms;
{
	unsigned unused;
	int is_first;

	is_first = choose_method(terms);
	is_first &= require(key_type);
	require(cipher);
	require(cipher);
	get_string(&unused);
	get_string(&unused);
	require(none);
	require(none);
	get_string(&unused);
	get_string(&unused);
	terms->skips_guess = get_byte() && !is_first;
	get_long();
	get_end();
}
