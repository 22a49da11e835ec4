#!/bin/sh
# usage: room.sh directory...
#
# Fails unless each has room for one step of the work.  On a full disk, ld, m4 and their
# kin leave a short file and say that all is well.  CHACHA_ROOM is the KB of a larger step.

KB=${CHACHA_ROOM-150}

for directory
do
	set - `df $directory | sed 1d`
	test "$4" -ge $KB 2>/dev/null && continue
	echo "the disk of $directory needs $KB KB free, and has ${4-none}" >&2
	exit 1
done
