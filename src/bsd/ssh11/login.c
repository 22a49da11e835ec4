/* Logging in: by key, and then by a password or the server's own questions (RFC 4252 and 4256). */
#include <ssh11/client.h>

#define	TRIES		3		/* at the terminal */
#define	ANSWER_SIZE	256
#define	QUESTIONS_MOST	6
#define	ANSWERS		(BUFFER_TOP + WINDOW / 2)

char login_pair[2 * CHACHA_KEY];

static int has_key;
static char by_password[] = "password", by_questions[] = "keyboard-interactive";

/* Only the usual key may be missing, or of no use. */
void
login_read_key(name)
	char *name;
{
	char path[MAXPATHLEN], *cause;

	cause = key_read_private(login_pair, name != NULL ? name : own_file(path, "/id_ed25519"));
	if ((has_key = cause == NULL) != 0)
		return;
	if (name != NULL)
		die(name, cause);
	if (errno != ENOENT)
		complain(path, cause);
}

static void
begin_request(method)
	char *method;
{
	packet_begin(MSG_AUTH_REQUEST);
	put_text(user);
	put_text("ssh-connection");
	put_text(method);
}

/* The message holds this session's hash, so it is never signed twice, as key_sign demands. */
static void
try_key()
{
	char message[AUTH_MESSAGE], signature[CHACHA_SIGNATURE], *key = login_pair + CHACHA_KEY;

	key_sign(signature, login_pair, message, key_auth_message(message, user, key));
	packet_begin(MSG_AUTH_REQUEST);
	key_put_request(user, key);
	key_put(signature, sizeof signature);
	chacha_wipe(login_pair, sizeof login_pair);
}

static void
try_password()
{
	char question[USER_MOST + HOST_MOST + 20];

	sprintf(question, "%s@%s's password: ", user, host);
	terminal_ask(printable(question, 0), 0, ANSWERS, ANSWER_SIZE);
	begin_request(by_password);
	put_byte(0);
	put_text(ANSWERS);
	chacha_wipe(ANSWERS, ANSWER_SIZE);
}

/* Each question says whose it is, so that a server cannot pass for this machine. */
static void
answer_questions()
{
	char *text;
	u32 count;
	register int i;

	if (get_left > WINDOW)
		wire_fault("the server's questions are too long");
	for (i = 0; i < 2; i++)
		if (*(text = printable(get_text(), 1)) != 0) {
			terminal_show(text);
			terminal_show("\n");
		}
	get_text();
	if ((count = get_long()) > QUESTIONS_MOST)
		wire_fault("the server has too many questions");
	packet_begin(MSG_AUTH_ANSWER);
	put_long(count);
	for (i = count; i != 0; i--) {
		text = printable(get_text(), 0);
		sprintf(ANSWERS, "(%s) %.200s", host, text);
		terminal_ask(ANSWERS, get_byte(), ANSWERS, ANSWER_SIZE);
		put_text(ANSWERS);
		chacha_wipe(ANSWERS, ANSWER_SIZE);
	}
}

/* After a refusal, begin the next request.  The answer is its method. */
static char *
try_again(tries)
	int tries;
{
	char cause[160], *methods = get_text();
	unsigned size = strlen(methods);

	if (tries < TRIES && terminal_can_ask()) {
		if (list_has(methods, size, by_password)) {
			try_password();
			return by_password;
		}
		if (list_has(methods, size, by_questions)) {
			begin_request(by_questions);
			put_int(0);
			put_int(0);
			return by_questions;
		}
	}
	sprintf(cause, "permission denied%s; the server takes %.80s",
	    has_key ? "" : ", and you have no key", printable(methods, 0));
	ssh_fail(BYE_LOGIN, cause);
	return NULL;
}

static int
receive()
{
	register int type;

	while ((type = ssh_receive()) == MSG_AUTH_BANNER)
		say(printable(get_text(), 1));
	return type;
}

void
login()
{
	char *method = NULL;
	int type, tries = 0;

	packet_begin(MSG_SERVICE_REQUEST);
	put_text("ssh-userauth");
	packet_send();
	if (receive() != MSG_SERVICE_ACCEPT)
		ssh_out_of_turn();
	if (has_key)
		try_key();
	else
		begin_request("none");
	for (;;) {
		packet_send();
		if ((type = receive()) == MSG_AUTH_SUCCESS)
			return;
		if (type == MSG_AUTH_FAILURE)
			method = try_again(tries++);
		else if (type == MSG_AUTH_QUERY && method == by_questions)
			answer_questions();
		else if (type == MSG_AUTH_QUERY && method == by_password)
			ssh_fail(BYE_LOGIN, "the password has expired; change it some other way");
		else
			ssh_out_of_turn();
	}
}
