#!/bin/sh
# usage: link.sh build/name memory object...
#
# Makes bin/BUILD/NAME from objects in obj/.  Only a finished file gets that name.

file=$1 memory=$2
shift; shift
cd obj
rm -f new checked/$file

used='$1 + $2 + $3' library=
case "$file $*" in
*.a\ *)		ar cq new $* && ranlib new ;;
*/bsd/*)	used='$2 + $3' library=../bin/`expr $file : '\(.*\)/'`/libchacha.a
		ranlib -t $library && cc -i -o new $* $library ;;
*)		ld -x -o new $* ;;
esac || exit 1
echo $* $library >lists/$file
sh ../mk/room.sh . /tmp || exit 1

case $memory in
-)	;;
*)	over=`size new | awk "NR == 2 && $used > $memory { print $used - $memory }"`
	case $over in
	?*)	echo "$file is $over bytes over its limit of $memory in the table of programs" >&2
		exit 1 ;;
	esac ;;
esac
mv -f new ../bin/$file || exit 1
${CHACHA_REPORT-:} made bin/$file
