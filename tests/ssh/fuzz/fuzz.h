/*
 * An input is a list of records: a kind, two bytes of size, high first, and so many bytes.
 *
 * system/ answers all that a program calls, from the input and in memory.  It is linked with the
 * program into one object, whose only global name is system_run.  engine/ has the host's libc.
 */
#define MESSAGE	'm'	/* comes on the link, as a packet */
#define RAW	'r'	/* comes on the link as it is */
#define PAUSE	'p'	/* the link is idle for a while; then comes the signal in its first byte */
#define BLOB	'b'	/* a name, a NUL and its contents: a file, a $VARIABLE or a setting */
#define FAULT	'f'	/* a place in system/, which of its visits goes wrong, and how */

#define RECORDS		128
#define INPUT_MOST	100000
#define FAULT_PLACES	40
#define FORKS		8

struct record {
	int kind, size;
	unsigned char *bytes;
};

extern struct record records[];
extern int record_count;

/* To fork is to go on as the child.  When that ends the run starts again, and knows its status. */
extern int child_statuses[FORKS], children_known;

void system_run(void);
_Noreturn void engine_exit(int is_child, int status);
_Noreturn void engine_fail(const char *cause);
void engine_output(int fd, const char *bytes, int size);

unsigned below(unsigned limit);
void mutate(const struct record *others, int count);
