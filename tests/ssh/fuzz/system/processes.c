/* Processes and signals.  The arguments are the lines of the blob "argv". */
#include "system.h"

#define FIRST_CHILD	100

int main(int argc, char **argv);

int errno, signature_was_good;
char **environ;
__attribute__((weak)) int program = SFTPD;

static void (*handlers[NSIG])();
static int uid, is_child, has_set_uid, forks, is_reaped[FORKS];

void system_run(void)
{
	static char *argv[20];
	char *lines = blob("argv", &(int){0});
	int argc = 0;

	while (lines != NULL && argc < 19)
		argv[argc++] = strsep(&lines, "\n");
	if (argc == 0)
		argv[argc++] = "program";
	uid = HAS("user") ? 100 : 0;
	descriptors_start();
	_exit(main(argc, argv));
}

void _exit(int status)
{
	engine_exit(is_child, status & 0377);
}

int fork(void)
{
	errno = EWOULDBLOCK;
	if (is_child || forks == FORKS || FAULT_HERE())
		return -1;
	if (forks < children_known)
		return FIRST_CHILD + forks++;
	is_child = 1;
	return 0;
}

int waitpid(int pid, int *status)
{
	for (int i = 0; i < forks; i++)
		if (!is_reaped[i] && (pid == -1 || pid == FIRST_CHILD + i)) {
			MAY_FAIL(0);
			is_reaped[i] = 1;
			if (status != NULL)
				*status = child_statuses[i];
			return FIRST_CHILD + i;
		}
	return -1;
}

/* Only a client runs anything unasked. */
int execl(char *path)
{
	if (program != CLIENT && !(signature_was_good && (has_set_uid || HAS("user"))))
		engine_fail("it ran a program with no login, or without becoming the user");
	if (access(path, X_OK) == 0)
		_exit(0);
	return -1;
}

int getuid(void)
{
	return uid;
}

int setuid(int to)
{
	MAY_FAIL(-1);
	uid = to;
	has_set_uid = 1;
	return 0;
}

int setgroups(int count, char *groups)
{
	show(0, groups, 2 * count);
	MAY_FAIL(-1);
	return 0;
}

void (*signal(int number, void (*handler)()))()
{
	void (*old)() = handlers[number];

	handlers[number] = handler;
	return old;
}

void raise_signal(int number)
{
	void (*handler)() = handlers[number % NSIG];

	if (handler == SIG_DFL && number == SIGTERM)
		_exit(1);
	if (handler != SIG_DFL && handler != SIG_IGN)
		handler(number % NSIG);
}

long time()
{
	static long now = 1000;

	return now++;
}

int getrlimit(int which UNUSED, struct rlimit *limit)
{
	*limit = (struct rlimit){0, 0};
	return 0;
}

long sigsetmask() { return 0; }
int getpid() { return 30000; }
NOTHING(alarm)
NOTHING(getpgrp)
NOTHING(getppid)
NOTHING(kill)
NOTHING(killpg)
NOTHING(setgid)
NOTHING(setlogin)
NOTHING(setpgrp)
NOTHING(setpriority)
NOTHING(setrlimit)
NOTHING(sleep)
NOTHING(umask)
NOTHING(vhangup)
NOTHING(__sysctl)
