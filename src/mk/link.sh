#!/bin/sh
# usage: link.sh build/name object...
#
# Makes bin/BUILD/NAME from objects in obj/.

file=$1
shift
cd obj
rm -f new checked/$file

library=
case "$file $*" in
*.a\ *)		ar cq new $* && ranlib new ;;
*/bsd/*)	library=../bin/`expr $file : '\(.*\)/'`/libchacha.a
		ranlib -t $library && cc -i -x -o new $* $library ;;
*-split\ *)	sh ../mk/split.sh $* ;;
*)		ld -x -o new $* ;;
esac || exit 1
echo $* $library >lists/$file
mv -f new ../bin/$file || exit 1
${CHACHA_REPORT-:} made bin/$file
