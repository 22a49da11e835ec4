#!/bin/sh
# usage: install.sh bindir libdir mandir incdir destdir
#
# Installs the programs of obj/wanted, and what goes with them.  A command's last build, or
# its split form, is the one for 2.11BSD's machines, and the others are for adb.

bin=$1 lib=$2 man=$3 inc=$4 dest=$5
ours=$lib/chacha
work=obj/install
home=`echo $ours | sed "s,^$dest,,"`
commands=`echo $bin | sed "s,^$dest,,"`

# This sh exits with the status of its trap.
trap 'rm -rf $work; exit 1' 0
trap 'exit 1' 1 2 3 15
rm -rf $work
sh mk/room.sh . && sh mk/mkdirs.sh obj/man $work || exit 1

# This sh has no functions.  PUT adds a file to the plan.
PUT='echo $mode $from $to >>$work/plan'

last=`awk '$1 == "builds" { print $NF }' programs`
for program in `awk '{ print "kind=" $3 ";build=" $1 ";name=" $2 }' obj/wanted`
do
	eval $program
	mode=755 from=bin/$build/$name
	case $kind:$build:$name in
	library:*)		mode=644 from=$from.a to=$lib/$name.a ;;
	command:$last:*)	to=$bin/$name ;;
	form:*-split)		to=$bin/`basename $name -split` ;;
	*)			to=$ours/$build/$name ;;
	esac
	eval "$PUT"
done

mode=644
from=lib/chacha.h to=$inc/chacha.h; eval "$PUT"
from=LICENSE to=$ours/LICENSE; test -f $from && eval "$PUT"

# The scripts name their own folder and the commands', wherever those are.  What is put under
# a destdir is on its way to a disk or a package, whose maker sees to removing it.
scripts=`ls adb | sed -e '/[.~]/d' -e 's,^,adb/,'`" mk/ssh-setup.sh"
test -n "$dest" || scripts="$scripts mk/uninstall.sh"
for script in $scripts
do
	name=`basename $script .sh`
	sed -e "s,/usr/local/lib/chacha,$home," -e "s,^bin=.*,bin=$commands," $script >$work/$name || exit 1
	mode=644
	test $name != ssh-setup || mode=755
	from=$work/$name to=$ours/$name; eval "$PUT"
done

mode=444
for section in 1 3 5
do
	for page in `ls man | sed -n "s/\.$section\$//p"`
	do
		from=obj/man/$page.$section to=$man/cat$section/$page.0
		if test ! -f $from
		then
			nroff mk/man.macros man/$page.$section >$work/page &&
			    sh mk/room.sh . && mv $work/page $from || exit 1
		fi
		eval "$PUT"
	done
done

sh mk/whatis.sh $work $man/whatis man/*.[135] &&
    sh mk/copy.sh $work $ours/installed $man/whatis "$dest" || exit 1
trap 0
rm -rf $work
