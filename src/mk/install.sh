#!/bin/sh
# usage: install.sh bindir libdir mandir incdir

set -e
bin=$1 lib=$2 man=$3 inc=$4

sh mk/mkdirs.sh $bin $inc $lib/chacha/1120 $lib/chacha/1140 $man/cat1 $man/cat3 $man/cat5

for command in `ls cmd`
do
	install -c -m 755 bin/eis/$command $bin
	install -c -m 755 bin/1120/$command $lib/chacha/1120
	install -c -m 755 bin/1140/$command $lib/chacha/1140
done

install -c -m 644 bin/eis/libchacha.a $lib
ranlib $lib/libchacha.a
install -c -m 644 lib/chacha.h $inc
install -c -m 644 adb/* $lib/chacha

for section in 1 3 5
do
	for page in `ls man | sed -n "s/\.$section\$//p"`
	do
		nroff mk/man.macros man/$page.$section >obj/page
		install -c -m 444 obj/page $man/cat$section/$page.0
	done
done
