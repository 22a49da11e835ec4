#!/bin/sh
# usage: whatis.sh database page...
#
# Enters the pages in the database of apropos(1) and whatis(1), in place of their old entries.
# Those of other pages stay.

database=$1
shift

test -f $database || cp /dev/null $database || exit 1
awk -f mk/whatis.awk $* $database >obj/entries && sort -u -o obj/entries obj/entries || exit 1
cmp -s obj/entries $database && exit 0

# By way of a copy, which has the database's mode, so that a full disk loses nothing.
if cp -p $database $database.new && cp obj/entries $database.new && cmp -s obj/entries $database.new
then
	exec mv -f $database.new $database
fi
rm -f $database.new
exit 1
