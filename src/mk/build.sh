#!/bin/sh
# usage: build.sh core 'word...' 'build...'
#
# Makes those of the programs that are missing, once stale.sh has removed what is out of date.
# The words and the builds are for select.awk; no build means all.
# With CHACHA_REPORT=echo in the environment, it says how many files it will make, and each.

core=$1 want=`echo $2 | tr ' ' ,` only=`echo ,$3 | tr ' ' ,`
report=${CHACHA_REPORT-:}

sh mk/room.sh . /tmp && sh mk/mkdirs.sh obj && sh mk/stale.sh $core && sh mk/mkdirs.sh bin || exit 1

awk -f mk/select.awk want=$want only=$only programs >obj/wanted || exit 1
if test ! -s obj/wanted
then
	echo "there is no program for $2" >&2
	exit 1
fi
awk '{ print $2 }' obj/includes | sort -u | comm -13 - obj/names |
    sed -n -e 's/\.m4$/.s/' -e 's,^\(.*/\)\(.*\)\.[sc]$,\1* \1\2,p' | uniq >obj/folders
find bin -type f -print >obj/programs
awk -f mk/plan.awk core=$core groups obj/programs obj/wanted >obj/outline &&
    awk -f mk/folders.awk obj/folders obj/outline >obj/plan || exit 1
grep '^error' obj/plan >&2 && exit 1
test -s obj/plan || exit 0

# obj/batch lists the new files until they are known to be whole: on a full disk, m4, as
# and ld leave a short file and say that all is well.  One source's objects are neighbours.
(cd obj; find . -name '*.o' -print) | sed 's/^..//' | sort >obj/objects
sed -n 's/^	\(.*\) \\$/\1/p' obj/plan | sort -u | comm -23 - obj/objects | sort -t/ +1 >obj/batch
sh mk/mkdirs.sh `(sed 's,^,obj/,' obj/batch; sed -n 's,^sh mk/link.sh \([^ ]*\).*,bin/\1\\
obj/lists/\1,p' obj/plan) | sed 's,/[^/]*$,,' | sort -u` || exit 1
$report making `grep -v '^	' obj/plan | cat - obj/batch | grep -c .`

sed -e 's,/, ,' -e 's/\.o$//' obj/batch | sh mk/compile.sh &&
    sed -n 's,^sh mk/link.sh \([^ ]*\).*,../bin/\1,p' obj/plan >>obj/batch && sh -e obj/plan
status=$?
sh mk/room.sh . /tmp || exit 1
rm obj/batch
exit $status
