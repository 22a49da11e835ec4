/* SSH's fields: see wire.h. */
#include <unix.h>
#include <ssh/wire.h>

unsigned get_left;
char *put_at;

static char *get_at;
static unsigned put_left;

static char cut_short[] = "a message is shorter than its fields";

/* Four bytes, high first, at any address. */
u32
long_load(bytes)
	register char *bytes;
{
	register unsigned high, low;

	high = BYTE(bytes[0]) << 8 | BYTE(bytes[1]);
	low = BYTE(bytes[2]) << 8 | BYTE(bytes[3]);
	return (u32)high << 16 | low;
}

void
long_store(bytes, value)
	register char *bytes;
	u32 value;
{
	register unsigned half;

	half = value >> 16;
	bytes[0] = half >> 8;
	bytes[1] = half;
	half = value;
	bytes[2] = half >> 8;
	bytes[3] = half;
}

void
get_from(message, size)
	char *message;
	unsigned size;
{
	get_at = message;
	get_left = size;
}

char *
get_bytes(size)
	register unsigned size;
{
	if (size > get_left)
		wire_fault(cut_short);
	get_left -= size;
	get_at += size;
	return get_at - size;
}

int
get_byte()
{
	return BYTE(*get_bytes(1));
}

u32
get_long()
{
	return long_load(get_bytes(4));
}

/* The length is checked whole, before it is cut down to an int's 16 bits. */
char *
get_string(size)
	unsigned *size;
{
	u32 length;

	length = get_long();
	if (length > (u32)get_left)
		wire_fault(cut_short);
	*size = length;
	return get_bytes(*size);
}

/* A string as C has it.  It is moved down a byte, within the message, to make room for the NUL. */
char *
get_text()
{
	unsigned size;
	register char *to, *end;
	char *text;

	text = to = get_string(&size) - 1;
	for (end = to + size; to != end; to++)
		if ((to[0] = to[1]) == 0)
			wire_fault("a message has a NUL in its text");
	*to = 0;
	return text;
}

void
get_end()
{
	if (get_left != 0)
		wire_fault("a message is longer than its fields");
}

void
put_into(room, size)
	char *room;
	unsigned size;
{
	put_at = room;
	put_left = size;
}

/* Pass over bytes that the caller fills. */
char *
put_room(size)
	register unsigned size;
{
	if (size > put_left)
		wire_fault("a message is too long to send");
	put_left -= size;
	put_at += size;
	return put_at - size;
}

void
put_bytes(bytes, size)
	char *bytes;
	unsigned size;
{
	bcopy(bytes, put_room(size), size);
}

void
put_byte(value)
	int value;
{
	*put_room(1) = value;
}

/* In four bytes, like any other number. */
void
put_int(value)
	unsigned value;
{
	long_store(put_room(4), (u32)value);
}

void
put_long(value)
	u32 value;
{
	long_store(put_room(4), value);
}

void
put_string(bytes, size)
	char *bytes;
	unsigned size;
{
	put_int(size);
	put_bytes(bytes, size);
}

void
put_text(text)
	char *text;
{
	put_string(text, strlen(text));
}
