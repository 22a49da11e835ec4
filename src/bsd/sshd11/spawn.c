/* Starting a user's shell, command or SFTP server, on the pty or on pipes. */
#include <sshd11/sshd.h>
#include <ssh/tty.h>

#define	SCRATCH		(BUFFER_TOP + WINDOW / 2)	/* in the child, clear of lines.c */

static void
die(name)
	char *name;
{
	char line[FOLDER_MOST + 100];

	sprintf(line, "sshd11: %s: %.60s\n", name, errno ? strerror(errno) : "not in /etc/shells");
	write(2, line, strlen(line));
	_exit(1);
}

/* Add to the environment, whose strings are in SCRATCH. */
static void
export(name, value)
	char *name, *value;
{
	static char *environment[7], *next;
	static int count;

	if (count == 0)
		next = SCRATCH;
	sprintf(environment[count++] = next, "%s=%s", name, value);
	next += strlen(next) + 1;
	environ = environment;
}

static void
greet()
{
	register int fd, n;

	if (access(".hushlogin", 0) == 0 || (fd = open("/etc/motd", O_RDONLY)) < 0)
		return;
	while ((n = read(fd, BUFFER_TOP, 1024)) > 0)
		write(1, BUFFER_TOP, n);
	close(fd);
}

/* In the child, once it has its three descriptors. */
static void
run(job, command, wanted_pty)
	int job, wanted_pty;
	char *command;
{
	char path[FOLDER_MOST + 64], *name = rindex(account.shell, '/') + 1;
	struct rlimit core;

	setlogin(account.name);
	if (account_become() < 0)
		die(account.name);
	if (chdir(account.home) < 0)
		die(account.home);
	getrlimit(RLIMIT_CORE, &core);
	core.rlim_cur = core.rlim_max;
	setrlimit(RLIMIT_CORE, &core);

	sprintf(path, "%s/usr/ucb:/bin:/usr/bin:/usr/new:%s",
	    account.uid == 0 ? "/sbin:/usr/sbin:" : "", *program_folder ? program_folder : "/");
	export("PATH", path);
	export("HOME", account.home);
	export("SHELL", account.shell);
	export("USER", account.name);
	export("LOGNAME", account.name);
	export("TERM", pty_master >= 0 ? pty_term : "dumb");

	if (job == RUN_SFTP) {
		if (!account_has_usual_shell()) {
			errno = 0;
			die(account.shell);
		}
		sprintf(path, "%s/sftpd11", program_folder);
		execl(path, "sftpd11", (char *)NULL);
		die(path);
	}
	if (job == RUN_COMMAND)
		execl(account.shell, name, "-c", command, (char *)NULL);
	else {
		if (wanted_pty)
			greet();
		sprintf(path, "-%s", name);
		execl(account.shell, path, wanted_pty && pty_master < 0 ? "-i" : NULL, (char *)NULL);
	}
	die(account.shell);
}

/*
 * The answer is the child, which leads a process group, or -1.  A shell that was refused its pty
 * still prompts, and has both outputs in one stream, as on a terminal.
 */
int
spawn(job, command, wanted_pty)
	int job, wanted_pty;
	char *command;
{
	int pipes[3][2], count = 0, pid = -1, fd;
	int wanted = pty_master >= 0 ? 0 : wanted_pty && job == RUN_SHELL ? 2 : 3;
	register int i;

	while (count < wanted && pipe(pipes[count]) == 0)
		count++;
	if (count == wanted && (pid = sshd_fork()) == 0) {
		if ((fd = open("/dev/tty", O_RDWR)) >= 0)	/* which may be the connection */
			ioctl(fd, TIOCNOTTY, (char *)NULL);
		if (wanted == 0 && (fd = pty_enter()) < 0)
			_exit(1);
		setpgrp(0, getpid());
		for (i = 0; i < 3; i++)
			dup2(wanted == 0 ? fd : pipes[MIN(i, wanted - 1)][i != 0], i);
		close_from(3);
		run(job, command, wanted_pty);
	}

	fd = errno;
	for (i = 0; i < count; i++) {
		close(pipes[i][i != 0]);
		if (pid < 0)
			close(pipes[i][i == 0]);
	}
	errno = fd;
	if (pid < 0)
		return -1;
	if ((channel_sink_echoes = wanted == 0) != 0) {
		pty_log_in();
		channel_sink = dup(pty_master);
		channel_start(dup(pty_master), -1);
	} else {
		channel_sink = pipes[0][1];
		channel_start(pipes[1][0], wanted == 3 ? pipes[2][0] : -1);
	}
	return pid;
}
