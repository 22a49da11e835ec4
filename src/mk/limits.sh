#!/bin/sh
# Fails if a program of obj/wanted is over its limit of memory.  The limits are for the
# stand-alone machines, so "make install" does not ask.

awk '$4 != "-" { print $1 "/" $2, $4, index($0, " bsd/") }' obj/wanted |
while read file limit in_c
do
	set - `size bin/$file | sed 1d`
	text=$1
	test $in_c = 0 || text=0
	echo $file $limit $text $2 $3
done |
awk '(over = $3 + $4 + $5 - $2) > 0 {
	print $1 " is " over " bytes over its limit of " $2 " in the table of programs"
}' >obj/over
cat obj/over >&2
test ! -s obj/over
