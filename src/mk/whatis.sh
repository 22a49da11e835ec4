#!/bin/sh
# usage: whatis.sh work database page...
#
# Writes work/whatis: the database of apropos(1) and whatis(1), with entries for the pages in
# place of their old ones.  Those of other pages stay, in their order.

work=$1 database=$2
shift; shift

test -f $database || database=/dev/null
awk -f mk/whatis.awk $* $database >$work/entries || exit 1
sed -n '/ \[chacha11]$/p' $work/entries | sort -u >$work/added
sed '/ \[chacha11]$/d' $work/entries | sort -m - $work/added >$work/whatis
