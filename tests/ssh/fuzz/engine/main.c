/*
 * usage: fuzzer seed runs input ...
 *
 * Runs the inputs, and then so many mutations of them and of any that reach new code.  It prints
 * the counts, and writes the addresses of the blocks that it reached to the file "reached".  An
 * input that fails is left in "crash".  With no runs, it shows what the program writes.
 */
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../fuzz.h"

#define KEPT_MOST	20000
#define BLOCKS_MOST	50000000	/* in one run, after which it has hung */
#define EDGES		(1 << 16)
#define TEXT_MOST	(1 << 21)

struct record records[RECORDS];
int record_count, child_statuses[FORKS], children_known;

/* The writable memory of the program and of system/. */
extern uint64_t __start_state[], __stop_state[];
extern char __executable_start[];

static struct input {
	int size;
	unsigned char *bytes;
} kept[KEPT_MOST], current;
static int kept_count, shows;

static unsigned char hits[EDGES], seen[EDGES], reached[TEXT_MOST];
static unsigned short touched[EDGES];
static unsigned touched_count, previous, blocks;
static uint64_t *fresh, random_state;
static jmp_buf ended;

const char *__asan_default_options(void) { return "abort_on_error=1:detect_leaks=0"; }
const char *__ubsan_default_options(void) { return "abort_on_error=1"; }

/* The compiler calls this in each block of the program. */
void __sanitizer_cov_trace_pc(void)
{
	unsigned at = ((char *)__builtin_return_address(0) - __executable_start) % TEXT_MOST;
	unsigned block = at * 2654435761u >> 16, edge = block ^ previous;

	reached[at] = 1;
	previous = block >> 1;
	if (hits[edge] == 0)
		touched[touched_count++] = edge;
	hits[edge] += hits[edge] < 255;
	if (++blocks > BLOCKS_MOST)
		engine_fail("it computes for ever");
}

unsigned below(unsigned limit)
{
	random_state = random_state * 6364136223846793005u + 1442695040888963407u;
	return limit ? (random_state >> 33) % limit : 0;
}

void engine_exit(int is_child, int status)
{
	if (is_child)
		child_statuses[children_known++] = status << 8;
	else if (shows)
		fprintf(stderr, "exit %d\n", status);
	longjmp(ended, 1 + is_child);
}

void engine_fail(const char *cause)
{
	fprintf(stderr, "ERROR: %s\n", cause);
	abort();
}

void engine_output(int fd, const char *bytes, int size)
{
	if (shows)
		fwrite(bytes, 1, size, fd == 1 ? stdout : stderr);
}

/* AddressSanitizer calls this before its report, which a smashed stack may cut short. */
void __asan_on_error(void)
{
	FILE *file = fopen("crash", "wb");

	fwrite(current.bytes, 1, current.size, file);
	fclose(file);
}

static void save_crash(int number)
{
	__asan_on_error();
	_Exit(number);
}

static int parse(struct record *list, struct input input)
{
	int count = 0;

	for (unsigned char *at = input.bytes; at < input.bytes + input.size; count++) {
		list[count] = (struct record){at[0], at[1] << 8 | at[2], at + 3};
		at += 3 + list[count].size;
	}
	return count;
}

/* The records become the current input, as many as fit. */
static void gather(void)
{
	static unsigned char bytes[INPUT_MOST];
	unsigned char *at = bytes;

	for (struct record *r = records; r < records + record_count; r++) {
		if (at + 3 + r->size > bytes + INPUT_MOST)
			break;
		*at++ = r->kind;
		*at++ = r->size >> 8;
		*at++ = r->size;
		at = (unsigned char *)memcpy(at, r->bytes, r->size) + r->size;
	}
	current = (struct input){at - bytes, bytes};
}

/* memcpy would object to the gaps that AddressSanitizer keeps between variables. */
static void copy_state(uint64_t *restrict to, const uint64_t *restrict from)
{
	for (long i = 0, count = __stop_state - __start_state; i < count; i++)
		to[i] = from[i];
}

/* Whether it took an edge more often than any other input has, by powers of four. */
static int run(void)
{
	static int is_new;

	record_count = parse(records, current);
	is_new = children_known = blocks = 0;
	if (setjmp(ended) != 1) {
		copy_state(__start_state, fresh);
		previous = 0;
		system_run();
	}
	for (; touched_count; hits[touched[touched_count]] = 0) {
		unsigned edge = touched[--touched_count];
		unsigned rank = 1 + (hits[edge] > 1) + (hits[edge] > 4) + (hits[edge] > 16) +
		    (hits[edge] > 64);

		if (rank > seen[edge])
			is_new = seen[edge] = rank;
	}
	return is_new;
}

static void keep(void)
{
	if (kept_count < KEPT_MOST)
		kept[kept_count++] = (struct input){
		    current.size, memcpy(malloc(current.size + 1), current.bytes, current.size)};
}

/* The first inputs are the soundest, and short ones are quick. */
static struct input choose(int given)
{
	struct input one = kept[below(below(4) ? kept_count : given)];
	struct input two = kept[below(kept_count)];

	return one.size > 2 * two.size ? two : one;
}

int main(int argc, char **argv)
{
	static unsigned char bytes[INPUT_MOST];
	struct record others[RECORDS];
	long runs = atol(argv[2]);
	FILE *file;

	random_state = atol(argv[1]);
	shows = runs == 0;
	signal(SIGABRT, save_crash);
	fresh = calloc(__stop_state - __start_state, sizeof *fresh);
	copy_state(fresh, __start_state);
	for (int i = 3; i < argc; i++) {
		file = fopen(argv[i], "rb");
		current = (struct input){fread(bytes, 1, sizeof bytes, file), bytes};
		fclose(file);
		run();
		keep();
	}
	for (long i = 0; i < runs; i++) {
		record_count = parse(records, choose(argc - 3));
		mutate(others, parse(others, choose(argc - 3)));
		gather();
		if (run())
			keep();
	}

	file = fopen("reached", "w");
	for (int at = 0; at < TEXT_MOST; at++)
		if (reached[at])
			fprintf(file, "%p\n", __executable_start + at);
	fclose(file);
	fprintf(stderr, "%ld runs, %d inputs kept\n", runs, kept_count);
	return 0;
}
