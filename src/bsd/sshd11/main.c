/* sshd11's flags, its signals and its end. */
#include <sshd11/sshd.h>
#include <ssh/net.h>

#define	GRACE		120		/* seconds in which to log in */
#define	LINGER		2		/*   and for a client to read why it is refused */

int ssh_is_server = 1;
char peer[20] = "a pipe";
char program_folder[FOLDER_MOST + 1] = "/usr/local";
char *own_home;
int child_has_news;

static int is_child, table_maker;

static void
die_usage()
{
	static char usage[] =
	    "usage: sshd11 [-b baud] [-h hostkey] [-k kbytes] [-r home] [-t seconds] [line]\n";

	write(2, usage, sizeof usage - 1);
	_exit(2);
}

static void
on_signal(number)
	int number;
{
	if (number == SIGALRM)
		link_stop = "no login within the time allowed";
	else if (number == SIGCHLD)
		child_has_news = 1;
	else
		link_stop = "the server was stopped";
	link_wake();
}

void
close_from(fd)
	register int fd;
{
	while (fd < NOFILE)
		close(fd++);
}

/* As fork(2), but the child has no keys, and its signals do what they do by default. */
int
sshd_fork()
{
	register int pid, i;

	if ((pid = fork()) == 0) {
		is_child = 1;
		secrets_forget();
		chacha_wipe(host_pair, 2 * CHACHA_KEY);
		for (i = 1; i < NSIG; i++)
			signal(i, SIG_DFL);
	}
	return pid;
}

/* A client that is still writing would report the broken connection, and not our reason. */
static void
linger()
{
	struct timeval wait;
	long ready, until = time((long *)NULL) + LINGER;

	do {
		ready = BIT(link_in);
		wait.tv_sec = LINGER;
		wait.tv_usec = 0;
	} while (select(NOFILE, &ready, (long *)NULL, (long *)NULL, &wait) > 0 &&
	    read(link_in, BUFFER, WINDOW) > 0 && time((long *)NULL) < until);
}

void
ssh_exit(cause)
	char *cause;
{
	if (is_child)
		_exit(1);
	alarm(0);
	if (cause != NULL || login_rights == 0)
		log_event("ended", "the connection", cause != NULL ? cause : "the client left");
	session_end();
	if (link_is_closing)
		linger();
	serial_end();
	close_from(0);
	if (table_maker > 0 && link_in == 0)	/* a serial line must not stand idle for that */
		waitpid(table_maker, (int *)NULL, 0);
	secrets_exit(cause != NULL || login_rights == 0);
}

/* inetd gives us whatever environment it was started with, and init gives none. */
static void
find_seed()
{
	static char seed[FOLDER_MOST + 26], *environment[] = { seed, NULL };

	if (getenv("CHACHA_SEED") != NULL)
		return;
	account_find((char *)NULL);
	sprintf(seed, "CHACHA_SEED=%s/.chachaseed", account.home);
	environ = environment;
}

static void
find_peer()
{
	struct sockaddr_in from;
	int size = sizeof from;
	register char *a = from.sin_addr;

	signal(SIGSYS, SIG_IGN);
	if (getpeername(link_in, &from, &size) < 0)
		return;
	link_tune(link_in);
	if (from.sin_family == AF_INET)
		sprintf(peer, "%d.%d.%d.%d", BYTE(a[0]), BYTE(a[1]), BYTE(a[2]), BYTE(a[3]));
}

static void
read_host_key(name)
	char *name;
{
	char cause[200], *fault;

	if ((fault = key_read_private(host_pair, name)) != NULL) {
		sprintf(cause, "the host key %.60s: %.100s", name, fault);
		ssh_fail(BYE_KEY_EXCHANGE, cause);
	}
}

/* While the user is at work, prepare for that key's next login. */
static void
remember(key)
	char *key;
{
	if (getuid() != 0 || signature_is_known(key) || (table_maker = sshd_fork()) != 0)
		return;
	close_from(0);
	setpgrp(0, getpid());
	setpriority(0, 0, 10);
	signature_remember(key, BUFFER_TOP);
	_exit(0);
}

int
main(argc, argv)
	int argc;
	char **argv;
{
	char *host_key = "/etc/ssh_host_ed25519_key", *slash, key[CHACHA_KEY];
	long grace = GRACE, kbytes = kex_traffic_most >> 10;
	int flag, speed = 0, is_serial;

	opterr = 0;
	while ((flag = getopt(argc, argv, "Vb:h:k:r:t:")) != -1)
		switch (flag) {
		case 'V':	print_version(); break;
		case 'b':	speed = serial_speed(optarg); break;
		case 'h':	host_key = optarg; break;
		case 'k':	kbytes = number_in(optarg, 1L, 1L << 20); break;
		case 'r':	own_home = optarg; break;
		case 't':	grace = number_in(optarg, 1L, 3600L); break;
		default:	die_usage();
		}
	if (argc - optind > 1 || speed < 0 || kbytes < 0 || grace < 0 ||
	    (own_home != NULL && (*own_home != '/' || strlen(own_home) > FOLDER_MOST)))
		die_usage();
	kex_traffic_most = kbytes << 10;
	if (*argv[0] == '/' && (slash = rindex(argv[0], '/')) - argv[0] <= FOLDER_MOST) {
		*slash = 0;
		strcpy(program_folder, argv[0]);
		*slash = '/';
	}

	close_from(3);
	if (optind < argc)
		serial_open(argv[optind]);
	close(2);				/* which inetd makes the connection too */
	open("/dev/null", O_RDWR);
	umask(022);
	log_open();
	sigsetmask(0L);
	signal(SIGPIPE, SIG_IGN);
	signal(SIGALRM, on_signal);
	signal(SIGCHLD, on_signal);
	signal(SIGHUP, on_signal);
	signal(SIGINT, on_signal);
	signal(SIGTERM, on_signal);

	/* A serial line may be idle for days, and what is said before a client comes is lost. */
	if ((is_serial = serial_start(speed)) != 0)
		ssh_read_version(1);
	else
		find_peer();
	alarm((unsigned)grace);
	ssh_send_version();
	if (is_serial)
		serial_settle();
	else {
		login_take_place();
		ssh_read_version(0);
	}
	if (secrets_guard() < 0)
		ssh_fail(BYE_APPLICATION, "the server's environment is too large");
	read_host_key(host_key);
	find_seed();
	kex_offer();
	login_serve(key);
	remember(key);
	session_serve();
	return 0;
}
