/* The parts of the C library that have state, or that differ from the host's. */
#include "system.h"
#include <sftpd11/system.h>
#include <ssh/net.h>

char *optarg;
int opterr, optind = 1;

/* AddressSanitizer checks that they are there.  Descriptor 0 shows nothing. */
void show(int fd, const char *bytes, int size)
{
	static __attribute__((used)) char last;
	void *__asan_region_is_poisoned(const void *, unsigned long);
	const char *bad = __asan_region_is_poisoned(bytes, size);

	if (bad != NULL)
		last = *bad;
	if (fd != 0)
		engine_output(fd, bytes, size);
}

void bcopy(char *from, char *to, unsigned size) { move(to, from, size); }
void bzero(char *bytes, unsigned size) { __builtin_memset(bytes, 0, size); }
int bcmp(char *a, char *b, unsigned size) { return __builtin_memcmp(a, b, size) != 0; }

char *strerror()
{
	return "A cause that is as long as the library's can be: 63 characters.";
}

char *getenv(char *name)
{
	char variable[20] = "$";

	return blob(strcat(variable, name), &(int){0});
}

char *getlogin(void)
{
	return getenv("LOGNAME");
}

/* Each flag is an argument of its own, and so is its value. */
int getopt(int argc, char **argv, char *flags)
{
	char *flag;

	if (optind >= argc || argv[optind][0] != '-' || argv[optind][1] == 0)
		return -1;
	if ((flag = index(flags, argv[optind++][1])) == NULL || (flag[1] == ':' && optind == argc))
		return '?';
	if (flag[1] == ':')
		optarg = argv[optind++];
	return *flag;
}

struct tm *localtime(long *seconds UNUSED)
{
	static struct tm date = {59, 59, 23, 31, 11, 137};

	return &date;
}

struct hostent *gethostbyname()
{
	static char *addresses[] = {"\177\0\0\1", NULL};
	static struct hostent entry = {.h_addr_list = addresses};

	MAY_FAIL(NULL);
	return &entry;
}
