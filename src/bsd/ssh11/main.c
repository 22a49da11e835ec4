/* ssh11's arguments, its messages and its end. */
#include <ssh11/client.h>
#include <ssh/tty.h>

#define	MEMORY_DEVICES	1		/* the major number of /dev/null and /dev/zero */

int ssh_is_server = 0;
char *host, *user;
unsigned port = 22;

char *getlogin();

void
say(text)
	char *text;
{
	write(2, text, strlen(text));
}

void
complain(name, cause)
	char *name, *cause;
{
	say("ssh11: ");
	if (name != NULL) {
		say(printable(name, 0));
		say(": ");
	}
	say(cause);
	say("\n");
}

void
leave(status)
	int status;
{
	terminal_restore();
	secrets_exit(status);
}

void
die(name, cause)
	char *name, *cause;
{
	terminal_restore();
	complain(name, cause);
	leave(EX_OWN);
}

void
ssh_exit(cause)
	char *cause;
{
	channel_drain();
	die(host, cause != NULL ? cause : "the connection was closed");
}

static void
on_signal()
{
	leave(EX_OWN);
}

static void
die_usage()
{
	say("usage: ssh11 [-t] [-i id] [-k kbytes] [-p port] [-x command] [user@]host [command]\n");
	_exit(EX_OWN);
}

/* $HOME/.ssh and a name after it, in MAXPATHLEN bytes. */
char *
own_file(path, name)
	char *path, *name;
{
	char *home = getenv("HOME");

	if (home == NULL || *home == 0 || strlen(home) > PATH_MOST - 20)
		die("HOME", "it is not set, or too long");
	sprintf(path, "%s/.ssh%s", strcmp(home, "/") == 0 ? "" : home, name);
	return path;
}

/* The host's name goes into known_hosts, where some characters would make it a pattern. */
static void
take_names(argument)
	char *argument;
{
	register char *c;

	if ((host = rindex(argument, '@')) != NULL) {
		*host++ = 0;
		user = argument;
	} else {
		host = argument;
		if ((user = getenv("USER")) == NULL && (user = getlogin()) == NULL)
			user = "";
	}
	if (*user == 0 || strlen(user) > USER_MOST)
		die((char *)NULL, "give a user of up to 32 characters, as in user@host");
	for (c = host; *c != 0; c++)
		if (*c >= 'A' && *c <= 'Z')
			*c += 'a' - 'A';
		else if (!(*c >= 'a' && *c <= 'z') && !(*c >= '0' && *c <= '9') && !index("-._", *c))
			break;
	if (*c != 0 || c == host || c - host > HOST_MOST)
		die(host, "not the name of a host");
}

/* A raw tape or disk needs whole records, and a tape drops what a read has no room for. */
static void
check_descriptors()
{
	struct stat status;
	register int fd;

	for (fd = 0; fd < 3; fd++)
		if (fstat(fd, &status) < 0)
			open("/dev/null", O_RDONLY);
		else if (fd < 2 && (status.st_mode & S_IFMT) == S_IFCHR && !isatty(fd) &&
		    status.st_rdev >> 8 != MEMORY_DEVICES)
			die(fd ? "standard output" : "standard input", "a raw device needs dd in a pipe");
}

int
main(argc, argv)
	int argc;
	char **argv;
{
	static char signals[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };
	char *id = NULL, *proxy = NULL;
	long number = port, kbytes = kex_traffic_most >> 10;
	unsigned length = 0;
	int flag, wants_pty = 0;
	register int i;

	opterr = 0;
	while ((flag = getopt(argc, argv, "Vti:k:p:x:")) != -1)
		switch (flag) {
		case 'V':	print_version(); break;
		case 't':	wants_pty = 1; break;
		case 'i':	id = optarg; break;
		case 'k':	kbytes = number_in(optarg, 1L, 1L << 20); break;
		case 'p':	number = number_in(optarg, 1L, 65535L); break;
		case 'x':	proxy = optarg; break;
		default:	die_usage();
		}
	if (optind == argc || number < 0 || kbytes < 0)
		die_usage();
	port = number;
	kex_traffic_most = kbytes << 10;
	take_names(argv[optind++]);
	for (i = optind; i < argc; i++)
		if ((length += strlen(argv[i]) + 1) > COMMAND_MOST + 1)
			die((char *)NULL, "the command is over 2,000 characters");
	check_descriptors();
	if (secrets_guard() < 0)
		die((char *)NULL, "the command and the environment are over 3,000 bytes");

	if (proxy != NULL)
		connect_command(proxy);
	else
		connect_tcp();
	signal(SIGPIPE, SIG_IGN);
	for (i = 0; i < sizeof signals; i++)
		if (signal(signals[i], SIG_IGN) != SIG_IGN)
			signal(signals[i], on_signal);
	login_read_key(id);
	ssh_send_version();
	kex_offer();
	ssh_read_version(0);
	while (kex_state != KEX_IDLE)
		ssh_step();
	login();
	session(argv + optind, wants_pty || (optind == argc && isatty(0)));
	return 0;
}
