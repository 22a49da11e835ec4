#!/bin/sh
# usage: rules.sh core build...
#
# For each build, writes obj/BUILD/rules, and obj/BUILD/NAME.list, which names a program's objects.

core=$1
shift

sh mk/mkdirs.sh obj || exit 1
find . -name '*.m4' -print | sort | sed 's/^../m4 /' >obj/macros
(echo "CORE = $core"; echo "BUILDS = $*") >obj/defaults

for build
do
	o=obj/$build
	sh mk/mkdirs.sh $o bin/$build || exit 1
	cp obj/macros obj/programs
	for name in `ls link | sed -n -e '/^groups\./d' -e 's/\.mk$//p'`
	do
		make -r -f link/groups.mk -f config/$build.mk -f obj/defaults -f link/$name.mk \
		    -f mk/describe.mk NAME=$name >>obj/programs || exit 1
		sed 's/\.[a-z0-9]*/.o/g' obj/words >obj/list
		sed 's/^/objects /' obj/list >>obj/programs
		if cmp -s obj/list $o/$name.list
		then
			:
		else
			mv -f obj/list $o/$name.list
			rm -f bin/$build/$name bin/$build/$name.a
		fi
	done
	awk -f mk/rules.awk build=$build obj/programs >$o/rules || exit 1

	cat $o/*.list | tr ' ' '\012' | sed -n 's,/[^/]*$,,p' | sort -u >obj/dirs
	sh mk/mkdirs.sh `sed "s,^,$o/," obj/dirs` `sed 's,^,obj/m4/,' obj/dirs` || exit 1
done
