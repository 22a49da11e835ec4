#!/bin/sh
# usage: sh /usr/local/lib/chacha/uninstall
#
# Removes what was installed of chacha11, by the record that mk/copy.sh wrote.  A file that
# has been changed since then stays, and so does a folder with anything else in it.

PATH=/bin:/usr/bin:/usr/ucb
export PATH
ours=/usr/local/lib/chacha
record=$ours/installed

if test $# != 0
then
	echo "usage: sh $ours/uninstall" >&2
	exit 2
elif test ! -f $record
then
	echo "there is no $record, so nothing is removed" >&2
	exit 1
elif cp /dev/null $record.new 2>/dev/null
then
	rm -f $record.new
else
	echo "you may not write in $ours, so nothing is removed; become root" >&2
	exit 1
fi
cd /

# This script and the record go last, so that it can be run again if it is stopped.
for file in `awk 'NF == 3 { print "check=" $1 ";file=" $3 }' $record`
do
	eval $file
	test -f $file -a $file != $ours/uninstall || continue
	case $file:`sum <$file` in
	*.a:*|*:$check*)	rm -f $file ;;		# ranlib changes a library's sum
	*)			echo "$file has been changed, so it stays"; continue ;;
	esac
	test -f $file || continue
	echo "cannot remove $file" >&2
	exit 1
done

for file in `sed -n 's/^saved //p' $record`
do
	test ! -f $file -a -f $file.old && mv $file.old $file
done

# By way of a copy, which has the database's mode, so that a full disk loses nothing.
entries='/ \[chacha11]$/d'
for database in `sed -n 's,.* \(.*\)/cat1/.*,\1/whatis,p' $record | sort -u`
do
	test -f $database || continue
	cp -p $database $database.new && sed "$entries" $database >$database.new &&
	    sed "$entries" $database | cmp -s - $database.new &&
	    mv -f $database.new $database && continue
	rm -f $database.new
	echo "cannot take our entries out of $database" >&2
	exit 1
done

# An older record names no folders, but those at $ours can only be ours.
made=`(sed -n -e 's/^made //p' -e "s,.* \($ours/.*\)/.*,\1,p" $record; echo $ours) | sort -ru`
rm -f $ours/uninstall $record
for path in $made
do
	if test -d $path
	then
		rmdir $path 2>/dev/null
	else
		test -s $path || rm -f $path
	fi
done
sync
echo "chacha11 is removed.  Keys, seeds and sealed files are where they were."

for file in /etc/inetd.conf /etc/ttys
do
	for server in `sed -n 's,^[^#]*[ 	"]\(/[^ 	"]*/sshd11\).*,\1,p' $file 2>/dev/null | sort -u`
	do
		test -f $server && continue
		echo "$file still names $server.  Take that line out,"
		echo "and see that you have another way to log in."
	done
done
