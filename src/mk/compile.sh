#!/bin/sh
# Makes obj/CONFIG/STEM.o for each line "CONFIG STEM" of standard input.
#
# as(1) reports an error as a letter and a line number, often with no file name, and may
# leave a bad object behind.

macros=" `sed -n 's/\.m4$/ /p' obj/names | tr -d '\012'`"
checked=
expanded=

while read config stem
do
	object=obj/$config/$stem.o
	head="defs.s workspace.s"
	source=$stem.s
	platform=

	case $stem in
	bsd/*)	cc -O -Ilib -Ibsd -c -o $object $stem.c && ${CHACHA_REPORT-:} made $object && continue
		rm -f $object
		exit 1 ;;
	prim/*|test/*)
		head="config/$config.s $head" ;;
	*)	platform=-DPLATFORM=$config ;;
	esac

	case $checked in			# or an error there would be blamed on every source
	*" $config "*) ;;
	*)	checked="$checked $config " files=
		for file in $head
		do
			files="$files $file"
			as -u -o obj/head $files >obj/errors 2>&1 && continue
			awk -f mk/errors.awk source=$file obj/errors >&2
			exit 1
		done ;;
	esac

	case $macros in
	*" $stem "*)
		source=obj/expanded.s
		case $expanded in
		$stem$platform) ;;
		*)	m4 $platform $stem.m4 >$source || exit 1
			expanded=$stem$platform ;;
		esac ;;
	esac

	if as -u -o $object $head $source >obj/errors 2>&1
	then
		${CHACHA_REPORT-:} made $object
	else
		rm -f $object
		test $source = $stem.s || echo "$stem.m4: is expanded in $source" >&2
		awk -f mk/errors.awk source=$source obj/errors >&2
		exit 1
	fi
done
