#!/bin/sh
# usage: assemble.sh object source...
#
# Runs as(1).  It reports an error as a letter and a line number, often with
# no file name, and may leave a bad object behind.  The last source is to blame.

object=$1
shift
if as -u -o $object $* >obj/errors 2>&1
then
	${CHACHA_REPORT-:} made $object
	exit 0
fi

for source
do
	:
done
awk -f mk/errors.awk source=$source obj/errors >&2
rm -f $object
exit 1
