/* 2.11BSD's terminals, and their modes as SSH has them. */
struct sgttyb {
	char	sg_ispeed, sg_ospeed, sg_erase, sg_kill;
	short	sg_flags;
};
#define	CBREAK		02
#define	ECHO		010
#define	CRMOD		020
#define	RAW		040
#define	ANYP		0300

struct winsize	{ unsigned short ws_row, ws_col, ws_xpixel, ws_ypixel; };

/* A request holds the direction and the size of its argument. */
#define	TIOCSETD	0x80027401L
#define	TIOCGETP	0x40067408L
#define	TIOCSETP	0x80067409L
#define	TIOCNXCL	0x2000740eL
#define	TIOCSETC	0x80067411L
#define	TIOCGETC	0x40067412L
#define	TIOCSWINSZ	0x80087467L
#define	TIOCGWINSZ	0x40087468L
#define	TIOCSTART	0x2000746eL
#define	TIOCNOTTY	0x20007471L
#define	TIOCOUTQ	0x40027473L
#define	TIOCGLTC	0x40067474L
#define	TIOCSLTC	0x80067475L
#define	TIOCSPGRP	0x80027476L
#define	TIOCLGET	0x4002747cL
#define	TIOCLSET	0x8002747dL
#define	NTTYDISC	2

int	ioctl(), isatty(), vhangup();

/* modes.c */
void	modes_put P((int fd));
void	modes_get P((int fd));
