#!/bin/sh
# usage: stale.sh core
#
# Removes whatever was made from a source that has changed since the last run.  That is told
# by sums as well as dates, since a simulator's clock gains time and is then set back.

tops=`ls | sed -e '/^obj$/d' -e '/^bin$/d'`
find $tops -type f -print | egrep '\.(s|m4|c|h|[135])$|^(programs|groups|mk/.*)$' | sort >obj/names
(echo 0 0 core=$1; xargs sum /dev/null <obj/names) | sort >obj/sums.new || exit 1
grep 'include(' /dev/null `grep '\.m4$' obj/names` |
    sed -n 's/:.*include(`*\([^)]*\.m4\).*/ \1/p' >obj/includes

if test -f obj/sums
then
	(comm -3 obj/sums obj/sums.new | awk '{ print $3 }'
	 find $tops -type f -newer obj/sums -print | sort | comm -12 - obj/names) >obj/changed
	cmp -s obj/names obj/names.old || echo groups >>obj/changed	# DIR/* may be other files
elif test -f obj/given		# by the host's assembler, from these very sources
then
	cp /dev/null obj/changed
else
	echo defs.s >obj/changed
fi

test -f obj/batch && sed 's,^,obj/,' obj/batch | xargs rm -f		# see build.sh
rm -f obj/batch obj/given
cp /dev/null obj/stale
for file in `awk -f mk/affected.awk obj/changed obj/includes | sort -u`
do
	case $file in
	config/*.m4)			;;
	*.h)	rm -rf obj/*/bsd
		echo /bsd/ >>obj/stale ;;
	defs.s|workspace.s|config/*|mk/*)
		rm -rf bin `ls -F obj | sed -n 's,\(.*\)/$,obj/\1,p'`; break ;;
	programs|groups|core=*)		rm -rf bin ;;
	man/*)				rm -f obj/$file ;;
	*)	object=`expr $file : '\(.*\)\.'`.o
		rm -f obj/*/$object
		echo /$object >>obj/stale ;;
	esac
done

# A list names the objects of a program.  A library is one of those of a C program.
if test -s obj/stale -a -d obj/lists
then
	rm -f obj/none `fgrep -l -f obj/stale /dev/null obj/lists/*/* | sed s,obj/lists,bin,`
	for library in `cd obj/lists; find . -name '*.a' -print | sed s/.//`
	do
		test -f bin$library ||
		    rm -f obj/none `fgrep -l $library /dev/null obj/lists/*/* | sed s,obj/lists,bin,`
	done
fi
cp obj/names obj/names.old && mv -f obj/sums.new obj/sums
