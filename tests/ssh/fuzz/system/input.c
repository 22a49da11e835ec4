/* What the input holds: its blobs, its faults, and the other end of the link. */
#include "system.h"

#define NEWKEYS	21
#define IDLE	6		/* waits in a pause */

int link_has_begun;

static int next, is_keyed, idle, at, end;
static char coming[40000 + 32];

int fault(int place)
{
	static int visits[FAULT_PLACES];
	int visit = visits[place]++;

	for (struct record *r = records; r < records + record_count; r++)
		if (r->kind == FAULT && r->size >= 3 && r->bytes[0] == place &&
		    r->bytes[1] == visit && r->bytes[2] != 0)
			return errno = r->bytes[2];
	return 0;
}

/* The machine's own files have no escape, so that one in the log came from the other end. */
char *blob(const char *name, int *size)
{
	static char pool[INPUT_MOST], *copies[RECORDS];
	int skip = strlen(name) + 1, is_text = strncmp(name, "/usr/adm/", 9) != 0;

	for (int i = 0, offset = 0; i < record_count; offset += records[i++].size + 1) {
		struct record *r = &records[i];

		if (r->kind != BLOB || r->size < skip || bcmp(r->bytes, name, skip) != 0)
			continue;
		*size = r->size - skip;
		if (copies[i] == NULL) {
			copies[i] = move(pool + offset, r->bytes + skip, *size);
			for (char *c = copies[i]; is_text && c < copies[i] + *size; c++)
				*c += *c == 033;
		}
		return copies[i];
	}
	return NULL;
}

/* As SFTP has it, or as SSH does under a cipher that changes nothing and whose tags are zeros. */
static void frame(struct record *r)
{
	int head = program == SFTPD ? 4 : 5, padding = 0, length;

	if (head == 5)
		padding = 4 + (-(r->size + 5 + (is_keyed ? 0 : 4)) & 7);
	length = head - 4 + r->size + padding;
	for (int i = 0; i < 4; i++)
		coming[i] = length >> (24 - 8 * i);
	coming[4] = padding;
	move(coming + head, r->bytes, r->size);
	bzero(coming + head + r->size, padding + 16);
	end = 4 + length + 16 * is_keyed;
	is_keyed |= head == 5 && r->size > 0 && r->bytes[0] == NEWKEYS;
}

/* At the end it is ready too. */
int link_is_ready(void)
{
	for (; at == end && next < record_count; next++) {
		struct record *r = &records[next];

		at = end = 0;
		if (r->kind == MESSAGE)
			frame(r);
		else if (r->kind == RAW)
			move(coming, r->bytes, end = r->size);
		else if (r->kind == PAUSE && ++idle % IDLE != 0) {
			if (idle % IDLE == IDLE / 2 && r->size > 0)
				raise_signal(r->bytes[0]);
			return 0;
		}
	}
	return 1;
}

int link_take(char *bytes, int size)
{
	link_has_begun = 1;
	while (!link_is_ready())
		continue;
	size = MIN(size, end - at);
	move(bytes, coming + at, size);
	at += size;
	return size;
}
