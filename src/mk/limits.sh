#!/bin/sh
# Fails if a program of obj/wanted is over its limit of memory.  The limits are for the
# stand-alone machines, so "make install" does not ask.  size(1) names its files only if it
# has two.

awk '$4 != "-" { print "bin/" $1 "/" $2, $4, index($0, " bsd/") + index($2, "-split") }' obj/wanted >obj/limits
test -s obj/limits || exit 0
size `sed 's/ .*//' obj/limits` /bin/sh | awk '
FILENAME == "obj/limits" { limit[$1] = $2; apart[$1] = $3; next }
limit[$6] > 0 {
	over = $2 + $3 - limit[$6]
	if (apart[$6] == 0)
		over += $1
	if (over > 0)
		print $6 " is " over " bytes over its limit of " limit[$6] " in the table of programs"
}' obj/limits - >obj/over
cat obj/over >&2
test ! -s obj/over
