/* The stand-in for 2.11BSD.  It sees the programs' own headers, and none of the host's. */
#include <unix.h>

#include "../fuzz.h"

#define move	__builtin_memmove
#define UNUSED	__attribute__((unused))

/* 0, or the errno that the input gives to this visit of this place.  Places may share a number. */
#define FAULT_HERE()	fault(__LINE__ % FAULT_PLACES)
#define MAY_FAIL(value)	do { if (FAULT_HERE()) return value; } while (0)
int fault(int place);

/* NULL if there is none.  It ends with a NUL, which *size leaves out. */
char *blob(const char *name, int *size);
#define HAS(name)	(blob(name, &(int){0}) != NULL)

/* The transport's own variable tells the programs apart. */
enum { CLIENT, SERVER, SFTPD };
extern int ssh_is_server;
#define program	ssh_is_server

/* input.c */
extern int link_has_begun;
int link_is_ready(void);
int link_take(char *bytes, int size);

/* processes.c */
extern int signature_was_good;
void raise_signal(int number);

/* library.c */
void show(int fd, const char *bytes, int size);

/* descriptors.c */
void descriptors_start(void);

/* A call that does nothing but fail now and then. */
#define NOTHING(name)	int name() { MAY_FAIL(-1); return 0; }
