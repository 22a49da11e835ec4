#!/bin/sh
# usage: rules.sh core 'build...' program...
#
# For each build and program, writes obj/BUILD/NAME.rules, and NAME.list, which names its objects.
# make has no memory for the rules of all programs at once.

core=$1 builds=$2
shift; shift

sh mk/mkdirs.sh obj && sh mk/dates.sh || exit 1
find . -name '*.m4' -print | sort | sed 's/^../m4 /' >obj/macros
(echo "CORE = $core"; echo "BUILDS = $builds") >obj/defaults

for build in $builds
do
	o=obj/$build
	sh mk/mkdirs.sh $o bin/$build || exit 1
	for name
	do
		make -r -f link/groups.mk -f config/$build.mk -f obj/defaults -f link/$name.mk \
		    -f mk/describe.mk NAME=$name >obj/program || exit 1
		sed 's/\.[a-z0-9]*/.o/g' obj/words >obj/list
		sed 's/^/objects /' obj/list >>obj/program
		cat obj/macros obj/program | awk -f mk/rules.awk build=$build - >$o/$name.rules ||
		    exit 1
		if cmp -s obj/list $o/$name.list
		then
			:
		else
			mv -f obj/list $o/$name.list
			rm -f bin/$build/$name bin/$build/$name.a
		fi
		${CHACHA_REPORT-:} made $o/$name.rules
	done

	cat $o/*.list | tr ' ' '\012' | sed -n 's,/[^/]*$,,p' | sort -u >obj/dirs
	sh mk/mkdirs.sh `sed "s,^,$o/," obj/dirs` `sed 's,^,obj/m4/,' obj/dirs` || exit 1
done
