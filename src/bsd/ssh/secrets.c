/* Keeping keys out of core files, children and the memory that we leave behind. */
#include <ssh/ssh.h>

#define	STACK		4800		/* the most that is used below main */
#define	LAST_PAGE	0160000		/* the data has all the others */

/* When the kernel extends a stack it moves it, and does not clear the old place. */
static void
extend_stack()
{
	char room[STACK];

	chacha_wipe(room, 2);
}

/* What a program that holds keys does first.  It fails if the stack has too little room. */
int
secrets_guard()
{
	struct rlimit core;

	getrlimit(RLIMIT_CORE, &core);
	core.rlim_cur = 0;
	setrlimit(RLIMIT_CORE, &core);
#ifdef	pdp11
	if ((unsigned)&core < (unsigned)LAST_PAGE + STACK + 256)
		return -1;
#endif
	extend_stack();
	return 0;
}

/* In a child: the keys, and whatever file has last been read. */
void
secrets_forget()
{
	chacha_wipe(&packet_in, sizeof packet_in);
	chacha_wipe(&packet_out, sizeof packet_out);
	kex_forget();
	chacha_wipe(BUFFER_TOP, WINDOW);
}

/* Wipe all the variables that began as 0, and the stack with the arguments.  Then exit. */
void
secrets_exit(status)
	register int status;
{
#ifdef	pdp11
	extern char edata[], end[];
	char here[2];

	chacha_wipe(edata, end - edata);
	chacha_wipe(here, -(unsigned)here);
#endif
	_exit(status);
}
