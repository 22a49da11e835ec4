/* From the first keys to a user who has logged in (RFC 4252). */
#include <sshd11/sshd.h>

#define	TRIES		16		/* requests to log in, of any kind */
#define	PLACES		4		/* connections that have yet to log in */

int login_rights;

static int place = -1;

/*
 * Each place is a lock, which ends with its process.  Only root can open the files, so a user's
 * own server has no limit but that user's.
 */
void
login_take_place()
{
	char name[24];
	register int i;

	if (getuid() != 0)
		return;
	for (i = 0; i < PLACES; i++) {
		sprintf(name, "/var/run/sshd11.%d", i);
		if ((place = open(name, O_RDONLY | O_CREAT, 0600)) < 0)
			ssh_fail(BYE_APPLICATION, "cannot make a lock in /var/run");
		if (flock(place, LOCK_EX | LOCK_NB) == 0)
			return;
		close(place);
	}
	ssh_fail(BYE_CROWDED, "too many connections have yet to log in; try again");
}

static void
require_service(name)
	char *name;
{
	if (strcmp(get_text(), name) != 0)
		ssh_fail(BYE_SERVICE, "there is no such service");
}

/* Take a request.  The answer is the type of the reply. */
static int
consider(key, rights)
	char *key;
	int *rights;
{
	char message[AUTH_MESSAGE], *user, *method, *offered, *signature = NULL, *cause;
	int is_signed, is_ours;

	if (strlen(user = get_text()) > USER_MOST)
		ssh_fail(BYE_LOGIN, "a user's name is over 32 characters");
	require_service("ssh-connection");
	if (strcmp(method = get_text(), "publickey") != 0) {
		if (strcmp(method, "none") != 0)
			log_event("refused", user, "only a public key will do");
		return MSG_AUTH_FAILURE;
	}
	is_signed = get_byte();
	is_ours = strcmp(get_text(), key_type) == 0;
	offered = key_get(CHACHA_KEY);
	if (is_signed)
		signature = key_get(CHACHA_SIGNATURE);
	get_end();
	if (!is_ours || offered == NULL) {
		log_event("refused", user, "a key is not Ed25519");
		return MSG_AUTH_FAILURE;
	}

	/* A client asks whether a key would do, and then signs with it.  That needs one search. */
	if (*rights == 0 || strcmp(user, account.name) != 0 || bcmp(offered, key, CHACHA_KEY) != 0) {
		bcopy(offered, key, CHACHA_KEY);
		*rights = 0;
		if ((cause = account_find(user)) != NULL)
			log_event("refused", user, cause);
		else
			*rights = authorized_rights(key);
	}
	if (*rights == 0)
		return MSG_AUTH_FAILURE;
	if (!is_signed)
		return MSG_AUTH_QUERY;
	if (signature == NULL || signature_check(signature, key, message,
	    key_auth_message(message, account.name, key), BUFFER_TOP) != 0) {
		log_event("refused", user, "the signature is wrong");
		return MSG_AUTH_FAILURE;
	}
	return MSG_AUTH_SUCCESS;
}

/* Return only once "account" has logged in, with the key that is then in "key". */
void
login_serve(key)
	char *key;
{
	static char service[] = "ssh-userauth";
	char fingerprint[FINGERPRINT];
	int tries, type, has_service = 0, rights = 0;

	for (tries = 0; ; tries++) {
		type = ssh_receive();
		if (tries > TRIES)
			ssh_fail(BYE_LOGIN, "too many tries; name your key with -o IdentitiesOnly=yes -i");
		if (type == MSG_SERVICE_REQUEST) {
			require_service(service);
			has_service = 1;
			packet_begin(MSG_SERVICE_ACCEPT);
			put_text(service);
			packet_send();
			continue;
		}
		if (type != MSG_AUTH_REQUEST || !has_service)
			ssh_out_of_turn();
		if (get_left > 4096)		/* which keeps it clear of BUFFER_TOP */
			wire_fault("a request to log in is over 4,096 bytes");
		if ((type = consider(key, &rights)) == MSG_AUTH_SUCCESS)
			break;
		packet_begin(type);
		if (type == MSG_AUTH_QUERY) {
			put_text(key_type);
			key_put(key, CHACHA_KEY);
		} else {
			put_text("publickey");
			put_byte(0);
		}
		packet_send();
	}

	alarm(0);
	if (link_stop != NULL)
		ssh_fail(BYE_APPLICATION, link_stop);
	close(place);
	login_rights = rights;
	packet_begin(MSG_AUTH_SUCCESS);
	packet_send();
	link_flush();
	log_event("accepted", account.name, key_fingerprint(fingerprint, key));
}
