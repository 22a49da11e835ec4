#!/bin/sh
# usage: install.sh bindir libdir mandir incdir destdir
#
# Installs the programs of obj/wanted.  A command's last build is the one for 2.11BSD's
# machines, and the others are for adb.

bin=$1 lib=$2 man=$3 inc=$4 dest=$5
ours=$lib/chacha

# This sh has no functions.  PUT installs a file, under its full name, and lists it.
# The old one stays until the new is whole.
PUT='if cmp -s $from $to
	then	chmod $mode $to
	else	install -c -m $mode $from $to.new && cmp $from $to.new && mv -f $to.new $to
	fi || exit 1
	echo $to >>obj/installed'
rm -f obj/installed

last=`awk '$1 == "builds" { print $NF }' programs`
sh mk/mkdirs.sh $bin $inc $man/cat1 $man/cat3 $man/cat5 obj/man $ours \
    `awk '{ print $1 }' obj/wanted | sort -u | sed -e "/$last/d" -e "s,^,$ours/,"` || exit 1
sh mk/room.sh . $bin $lib $man $inc || exit 1

for program in `awk '{ print "kind=" $3 ";build=" $1 ";name=" $2 }' obj/wanted`
do
	eval $program
	mode=755 from=bin/$build/$name
	case $kind:$build in
	library:*)	mode=644 from=$from.a to=$lib/$name.a; eval "$PUT"
			ranlib -t $to || exit 1 ;;
	command:$last)	to=$bin/$name; eval "$PUT" ;;
	*)		to=$ours/$build/$name; eval "$PUT" ;;
	esac
done

mode=644
from=lib/chacha.h to=$inc/chacha.h; eval "$PUT"

# The adb scripts call one another, and must do so wherever they are put.
home=`echo $ours | sed "s,^$dest,,"`
for script in `ls adb | sed '/[.~]/d'`
do
	sed "s,/usr/local/lib/chacha,$home," adb/$script >obj/page
	from=obj/page to=$ours/$script; eval "$PUT"
done

mode=444
for section in 1 3 5
do
	for page in `ls man | sed -n "s/\.$section\$//p"`
	do
		from=obj/man/$page.$section to=$man/cat$section/$page.0
		if test ! -f $from
		then
			nroff mk/man.macros man/$page.$section >obj/page &&
			    sh mk/room.sh . && mv obj/page $from || exit 1
		fi
		eval "$PUT"
	done
done
sh mk/whatis.sh $man/whatis man/*.[135] || exit 1

# "chacha11 run" leaves alone the files that have these sums.
sum `cat obj/installed` >obj/page &&
    sed "s, $dest/, /," obj/page >$ours/installed
