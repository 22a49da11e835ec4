#!/bin/sh
# Removes all that was made if dates would mislead make: if any of it is dated after a source
# that has changed since, or after now.  A simulator's clock gains time, and is then set back.

find . \( -name '*.s' -o -name '*.m4' \) -print | sed '/^..obj\//d' |
    xargs sum /dev/null | sort >obj/sources.new || exit 1

if test -f obj/sources -a -d bin
then
	for file in obj/sources.new `comm -13 obj/sources obj/sources.new | awk '{ print $3 }'`
	do
		find obj/. bin/. -type f -newer $file -print >obj/later
		if egrep '^bin|\.o$' obj/later >/dev/null
		then
			rm -rf bin/* `ls -d obj/* | sed '/sources.new/d'`
			break
		fi
	done
fi
mv -f obj/sources.new obj/sources
