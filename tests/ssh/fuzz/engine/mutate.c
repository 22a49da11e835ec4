/* Changes to an input, which know that SSH's strings have four bytes of length before them. */
#include <string.h>

#include "../fuzz.h"

#define SIZE_MOST	40000		/* of a record */
#define CHANGES		8
#define ONE_OF(list)	(list)[below(sizeof(list) / sizeof *(list))]

/* Each is used as it is, or with up to two more or less. */
static const unsigned sizes[] = {0, 4, 16, 32, 40, 64, 100, 160, 200, 255, 512, 1024, 2048, 4096};
static const unsigned great[] = {8192, 16384, 18600, 32768, 33990, 34980};
static const unsigned numbers[] = {0, 1, 8, 255, 32768, 34000, 35000, 65536, 1u << 31};
static const char marks[] = "\0\t\n\r\033 \"#%*,-./019:@\\|~\177\200\377";

static unsigned char rooms[CHANGES][SIZE_MOST];

static unsigned some_size(void)
{
	unsigned size = (below(12) ? ONE_OF(sizes) : ONE_OF(great)) + below(5);

	return size < 2 ? 0 : size - 2;
}

static unsigned load(const unsigned char *at)
{
	return (unsigned)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}

static void store(unsigned char *at, unsigned value)
{
	for (int i = 0; i < 4; i++)
		at[i] = value >> (24 - 8 * i);
}

/* Replace "old" bytes by "size" of them, which repeat a pattern.  Gives 0 if there is no room. */
static int splice(struct record *r, int at, int old, int size, const void *from, int period)
{
	unsigned char pattern[64] = "a";

	if (r->size - old + size > SIZE_MOST)
		return 0;
	memcpy(pattern, from, period = period > 64 ? 64 : period);
	memmove(r->bytes + at + size, r->bytes + at + old, r->size - at - old);
	for (int i = 0; i < size; i++)
		r->bytes[at + i] = pattern[period ? i % period : 0];
	r->size += size - old;
	return 1;
}

/* The first place from "at" on, and round again, that may hold a string; or -1. */
static int find_string(const struct record *r, int at)
{
	for (int tried = 0; tried < r->size; tried++, at = (at + 1) % r->size)
		if (at + 4 <= r->size && load(r->bytes + at) - 1 < (unsigned)(r->size - at - 4))
			return at;
	return -1;
}

/* Give a string another size, or another's text, and the length to match. */
static void change_string(struct record *r, const struct record *other)
{
	int at = find_string(r, below(r->size)), from = find_string(other, below(other->size));
	int old, size = some_size(), period;
	const unsigned char *text;

	if (at < 0)
		return;
	text = r->bytes + at + 4;
	period = old = load(text - 4);
	if (from >= 0 && below(2)) {
		text = other->bytes + from + 4;
		period = size = load(text - 4);
	}
	if (splice(r, at + 4, old, size, text, period))
		store(r->bytes + at, size);
}

static void change_bytes(struct record *r, const struct record *other)
{
	int first = r->kind == BLOB ? strnlen((char *)r->bytes, r->size) + 1 : 0;
	int at = first + below(r->size - first), left = r->size - at, from = below(other->size);
	int span = below(left < 24 ? left + 1 : 24);

	if (left <= 0)
		return;
	switch (below(r->kind == MESSAGE ? 12 : 9)) {
	case 0:	r->bytes[at] ^= 1 << below(8); break;
	case 1:	r->bytes[at] = below(256); break;
	case 2:	r->bytes[at] = ONE_OF(marks); break;
	case 3:	splice(r, at, 0, 1, &ONE_OF(marks), 1); break;
	case 4:	splice(r, at, below(4) ? span : left, 0, "", 0); break;
	case 5:	splice(r, at, 0, some_size(), r->bytes + at, below(2) ? 1 : span); break;
	case 6:	splice(r, at, span, below(32), other->bytes + from, other->size - from); break;
	case 7:
	case 8:
		if (left >= 4)
			store(r->bytes + at,
			    (below(2) ? ONE_OF(numbers) : load(r->bytes + at)) + below(3) - 1);
		break;
	default:
		change_string(r, other);
	}
}

static void insert(int at, struct record r)
{
	if (record_count == RECORDS)
		return;
	memmove(records + at + 1, records + at, (record_count++ - at) * sizeof r);
	records[at] = r;
}

void mutate(const struct record *others, int count)
{
	static const unsigned char signals[] = {0, 1, 2, 14, 15, 20, 28};
	static const unsigned char errors[] = {1, 2, 4, 5, 13, 28, 32, 35};

	for (int left = 1 << below(4); left-- > 0; ) {
		/* A change near the end leaves more of the conversation to happen. */
		int at = record_count - 1 - below(below(2) ? record_count : record_count / 2);
		struct record *r = &records[at], other = others[below(count)];
		unsigned char *room = rooms[left];

		switch (below(16)) {
		case 0:
			if (record_count > 1)
				memmove(r, r + 1, (--record_count - at) * sizeof *r);
			break;
		case 1:
			for (int copies = below(8) ? 1 : 20; copies > 0; copies--)
				insert(at, *r);
			break;
		case 2:
			insert(below(record_count + 1), other);
			break;
		case 3:
			insert(at, (struct record){PAUSE, 1, memcpy(room, &ONE_OF(signals), 1)});
			break;
		case 4:
		case 5:
			room[0] = below(FAULT_PLACES);
			room[1] = below(1 << below(8));
			room[2] = ONE_OF(errors);
			insert(record_count, (struct record){FAULT, 3, room});
			break;
		default:
			r->bytes = memcpy(room, r->bytes, r->size);
			change_bytes(r, &other);
		}
	}
}
