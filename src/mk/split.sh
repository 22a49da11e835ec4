#!/bin/sh
# usage: split.sh object...
#
# Links the file "new" with split I/D, for link.sh.  Outside prim/, a routine may read the
# words that follow its call, as die_data reads its message.  So those objects are linked
# first, and the data begins with a copy of their text, at the same addresses.

copied=`echo $* | tr ' ' '\012' | grep -v /prim/`
others=`echo $* | tr ' ' '\012' | grep /prim/`

# dd's blocks must be under 32 KB, so it moves each part as two.
HALF='{ n += $1 } END { print n / 2 }'
copy=`size $copied | awk "$HALF"`
echo ".globl split_copy; .data; split_copy: .=.+[2*$copy.]" >copy.s
as -u -o copy copy.s && ld -x -i -o blank copy $copied $others || exit 1
text=`size blank | awk "$HALF"`

(dd bs=16 count=1 && dd bs=$text count=2 &&
    (dd bs=16 count=1 >/dev/null && dd bs=$copy count=2) <blank &&
    dd bs=$copy count=2 >/dev/null && cat) <blank >new 2>/dev/null && chmod 755 new
status=$?
rm -f copy.s copy blank
exit $status
