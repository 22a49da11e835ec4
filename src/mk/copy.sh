#!/bin/sh
# usage: copy.sh work record database destdir
#
# Installs all the files of work/plan, whose lines are "MODE FROM TO", or none of them: each
# is copied to TO.new, and only then are they renamed.  work/whatis replaces the database.
#
# The record is for uninstall.sh, and for "chacha11 run", which leaves its files alone.
# It keeps what earlier installations wrote there.  Its lines are:
#	SUM BLOCKS FILE		as sum(1) prints them
#	made PATH		a folder, or the database, that was not there before
#	saved FILE		somebody else's file of that name is now FILE.old

work=$1 record=$2 database=$3 dest=$4
plan=`awk '{ print "mode=" $1 ";from=" $2 ";to=" $3 }' $work/plan`
umask 022

# The disk of "chacha11 run" has our folder and our files, but no record.
old=$record foreign=true
if test ! -f $record
then
	old=/dev/null
	test -d `expr $record : '\(.*\)/'` && foreign=false
fi

sources= saved=
for file in $plan
do
	eval $file
	if test -d $to
	then
		echo "$to is a folder, so nothing is installed" >&2
		exit 1
	fi
	cmp -s $from $to && continue
	sources="$sources $from"
	test -f $to && $foreign || continue
	sed "s, /, $dest/," $old | grep " $to\$" >/dev/null && continue
	if test -f $to.old
	then
		echo "$to is not ours, and $to.old is taken, so nothing is installed" >&2
		exit 1
	fi
	saved="$saved $to"
done

# Sorted, a folder comes after the one that holds it.
missing= present=
for folder in `(awk '{ print $3 }' $work/plan; echo $database) | sed 's,/[^/]*$,,' | sort -u`
do
	until test -d $folder/.
	do
		missing="$missing $folder"
		case $folder in		# pipelines here would fill the process table with orphans
		*/*)	folder=`expr $folder : '\(.*\)/'` ;;
		*)	folder=. ;;
		esac
	done
	test -n "$folder" || folder=/
	present="$present $folder"
done
missing=`echo $missing | tr ' ' '\012' | sort -u`
CHACHA_ROOM=`ls -s $work/whatis $sources | awk '{ kb += $1 } END { print kb + 150 }'` \
    sh mk/room.sh $present || exit 1

staged= made=
trap 'for to in $staged; do rm -f $to.new; done
	for folder in $made; do rmdir $folder; done
	echo "nothing is installed" >&2; exit 1' 0
trap 'exit 1' 1 2 3 15

for folder in $missing
do
	mkdir $folder || exit 1
	made="$folder $made"
done

whole=
for file in $plan
do
	eval $file
	if cmp -s $from $to
	then
		whole="$whole $to"
		continue
	fi
	staged="$staged $to" whole="$whole $to.new"
	install -c -m $mode $from $to.new && cmp $from $to.new || exit 1
	case $to in
	*.a)	ranlib -t $to.new || exit 1
	esac
done

# By way of a copy, which has the database's mode.
fresh=$database
staged="$staged $database $record"
if test -f $database
then
	fresh=
	cp -p $database $database.new || exit 1
fi
cp $work/whatis $database.new && cmp $work/whatis $database.new || exit 1

sum $whole >$work/sums || exit 1
(sed 's/\.new$//' $work/sums
 for path in $made $fresh; do echo made $path; done
 for path in $saved; do echo saved $path; done) | sed "s, $dest/, /," | cat - $old |
    awk '{ key = $0 } NF == 3 { key = $3 } seen[key] != 1 { seen[key] = 1; print }' >$work/record
sh mk/room.sh . && cp $work/record $record.new && cmp $work/record $record.new || exit 1

trap '' 1 2 3 15
trap 0
for to in $saved
do
	mv $to $to.old || exit 1
	echo "$to was not ours, and is now $to.old"
done
for to in $staged
do
	mv -f $to.new $to || exit 1
done
for mode in `awk '{ print $1 }' $work/plan | sort -u`
do
	chmod $mode `sed -n "s/^$mode .* //p" $work/plan` || exit 1
done
sync
