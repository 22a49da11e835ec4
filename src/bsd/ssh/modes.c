/* A terminal's modes, between RFC 4254's numbers (section 8) and 2.11BSD's ioctls. */
#include <ssh/ssh.h>
#include <ssh/tty.h>

#define	END		0
#define	LAST_NUMBERED	159		/* after which an argument's size is unknown */
#define	CHARACTERS	14

struct modes {
	struct	sgttyb sg;
	char	characters[CHARACTERS];	/* a struct tchars, a struct ltchars, erase and kill */
	short	local;
};

static char character_codes[CHARACTERS] = { 1, 2, 8, 9, 5, 6, 10, 11, 12, 18, 13, 14, 3, 4 };

#define	LOCAL		1		/* the bits are in the local word, not in sg_flags */
#define	INVERTED	2

static struct flag {
	char	code, kind;
	unsigned short bits;
} flags[] = {
	{ 35, LOCAL | INVERTED,	04000 },	/* ISTRIP: not LPASS8 */
	{ 36, 0,		CRMOD },	/* ICRNL */
	{ 39, LOCAL | INVERTED,	040000 },	/* IXANY: not LDECCTQ */
	{ 51, INVERTED,		CBREAK },	/* ICANON */
	{ 53, 0,		ECHO },
	{ 54, LOCAL,		05 },		/* ECHOE: LCRTBS and LCRTERA */
	{ 57, LOCAL,		0100000 },	/* NOFLSH */
	{ 58, LOCAL,		0100 },		/* TOSTOP */
	{ 60, LOCAL,		010000 },	/* ECHOCTL */
	{ 61, LOCAL,		02000 },	/* ECHOKE: LCRTKIL */
	{ END, 0, 0 }
};

#define	WORD(m, flag)	((flag)->kind & LOCAL ? &(m).local : &(m).sg.sg_flags)

static int
load(fd, m)
	int fd;
	register struct modes *m;
{
	bzero(m, sizeof *m);
	if (ioctl(fd, TIOCGETP, &m->sg) < 0)
		return -1;
	ioctl(fd, TIOCGETC, m->characters);
	ioctl(fd, TIOCGLTC, m->characters + 6);
	ioctl(fd, TIOCLGET, &m->local);
	m->characters[12] = m->sg.sg_erase;
	m->characters[13] = m->sg.sg_kill;
	return 0;
}

/* Write a terminal's modes as a string, which is empty if it is no terminal. */
void
modes_put(fd)
	int fd;
{
	struct modes m;
	register struct flag *flag;
	register int i;
	char *length = put_room(4);

	if (load(fd, &m) == 0) {
		for (i = 0; i < CHARACTERS; i++) {
			put_byte(character_codes[i]);
			put_int(BYTE(m.characters[i]));
		}
		for (flag = flags; flag->code != END; flag++) {
			put_byte(flag->code);
			put_int(!(*WORD(m, flag) & flag->bits) == !!(flag->kind & INVERTED));
		}
	}
	put_byte(END);
	long_store(length, (u32)(put_at - (length + 4)));
}

/* Read such a string, which ends its message, and set them.  Others are passed over. */
void
modes_get(fd)
	int fd;
{
	struct modes m;
	register struct flag *flag;
	register int i, code;
	unsigned size;
	char *list = get_string(&size);
	u32 value;

	get_from(list, size);
	load(fd, &m);
	m.sg.sg_flags = ECHO | CRMOD | ANYP;
	while (get_left != 0 && (code = get_byte()) != END && code <= LAST_NUMBERED) {
		value = get_long();
		for (i = 0; i < CHARACTERS; i++)
			if (character_codes[i] == code)
				m.characters[i] = value < 0377 ? (int)value : -1;
		for (flag = flags; flag->code != END; flag++)
			if (flag->code == code) {
				*WORD(m, flag) &= ~flag->bits;
				if ((value == 0) == !!(flag->kind & INVERTED))
					*WORD(m, flag) |= flag->bits;
			}
	}
	m.sg.sg_erase = m.characters[12];
	m.sg.sg_kill = m.characters[13];
	ioctl(fd, TIOCSETP, &m.sg);
	ioctl(fd, TIOCSETC, m.characters);
	ioctl(fd, TIOCSLTC, m.characters + 6);
	ioctl(fd, TIOCLSET, &m.local);
}
