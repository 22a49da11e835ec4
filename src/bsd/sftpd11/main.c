#include <unix.h>

void
wire_fault(cause)
	char *cause;
{
	_exit(2);
}

int
main()
{
	return 0;
}
