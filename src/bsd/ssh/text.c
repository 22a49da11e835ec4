/* Small jobs on text. */
#include <ssh/ssh.h>

/* Make what the other end wrote fit for a terminal or a log, in place. */
char *
printable(text, keeps_lines)
	char *text;
	int keeps_lines;
{
	register char *from, *to;

	for (from = to = text; *from != 0; from++)
		if (*from >= ' ' && *from <= '~')
			*to++ = *from;
		else if (keeps_lines && (*from == '\n' || *from == '\t'))
			*to++ = *from;
		else if (!keeps_lines || *from != '\r')
			*to++ = '?';
	*to = 0;
	return text;
}

/* A decimal number within bounds that are not negative, or else -1. */
long
number_in(text, least, most)
	register char *text;
	long least, most;
{
	long value = 0;
	register int digit;

	do {
		digit = *text - '0';
		if (digit < 0 || digit > 9 || digit > most || value > (most - digit) / 10)
			return -1;
		value = value * 10 + digit;
	} while (*++text != 0);
	return value < least ? -1L : value;
}

/* Where a list with commas has the name, counting characters from 1; or else 0. */
unsigned
list_has(list, size, name)
	char *list, *name;
	unsigned size;
{
	register char *start, *at, *end = list + size;
	unsigned length = strlen(name);

	for (start = at = list; ; start = ++at) {
		while (at != end && *at != ',')
			at++;
		if (start + length == at && bcmp(start, name, length) == 0)
			return (unsigned)(start - list) + 1;
		if (at == end)
			return 0;
	}
}
