#!/bin/sh
# usage: check.sh [keep]
#
# Has each program of obj/wanted give known answers, once after it is linked.  One that does
# not is removed, so that it is neither installed nor taken for up to date.
# "keep" is for a kit that could not link it again.

# RFC 6234's first.
digest=ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad

# The identity of age's specification, whose bytes are all 0x42, and a file from age 1.1.
recipient=age1zvkyg2lqzraa2lnjvqej32nkuu0ues2s82hzrye869xeexvn73equnujwj
echo AGE-SECRET-KEY-1GFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPQ4EGAEX >obj/identity
cat >obj/age <<END
-----BEGIN AGE ENCRYPTED FILE-----
YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBiWEgxM1BRSFFvbnlPZVZl
WEVNOTFwS3FEbjM5a3NQSlRXaldmZWNjTWxVCjRlWkhFa3pBeW00MGRkMjAzd0ZO
akhQbkFIeUJhSnIzdHVCUGw0U1BzNTgKLS0tIDZMeTVSUFRlazdWckJhbVVQRHF2
Q1MvVXBMVzdaN0ZDMDZtSm9pQUhXUlkKsiED3sM3FX1M3Kj7ZuM7r7IsYen3Tn+x
KIhQJePdAWwbax5UXWH9
-----END AGE ENCRYPTED FILE-----
END

# A post-quantum identity from age 1.3, and the end of its recipient, with the checksum.
hybrid=AGE-SECRET-KEY-PQ-1V90Z76PY9U2GJ4G3N0MVZQ6S6T4K9F4QTCK84MKFSG2LVZ2YXWES7R3G2K
ending=ckfwqsx6pljz

# The first key of RFC 8032, and a signature from ssh-keygen 9.2.
cat >obj/id <<END
-----BEGIN OPENSSH PRIVATE KEY-----
b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2gtZW
QyNTUxOQAAACDXWpgBgrEKt9VL/tPJZAc6DuFy89qmIyWvAhpo9wdRGgAAAIhhYmNkYWJj
ZAAAAAtzc2gtZWQyNTUxOQAAACDXWpgBgrEKt9VL/tPJZAc6DuFy89qmIyWvAhpo9wdRGg
AAAECdYbGd7/1aYLqESvSS7CzEREnFaXsyaRlwO6wDHK5/YNdamAGCsQq31Uv+08lkBzoO
4XLz2qYjJa8CGmj3B1EaAAAAAAECAwQF
-----END OPENSSH PRIVATE KEY-----
END
cat >obj/signature <<END
-----BEGIN SSH SIGNATURE-----
U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg11qYAYKxCrfVS/7TyWQHOg7hcv
PapiMlrwIaaPcHURoAAAAEZmlsZQAAAAAAAAAGc2hhNTEyAAAAUwAAAAtzc2gtZWQyNTUx
OQAAAECAVYuKQF42SNpeqgs8XCQPf/+TBZ1/dG0l3Rf01ajGT5ZL1+aSBitJrzbMdg0tzs
CKghQK3uFTJYMkXYRjhw4H
-----END SSH SIGNATURE-----
END
echo ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINdamAGCsQq31Uv+08lkBzoO4XLz2qYjJa8CGmj3B1Ea >obj/id.pub

# The example in line11(5).
key=000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
hello=%NYBy1jZYgNGu6jKa35EhODhR7SGijjt16WXQ0s0WYlSyJPQLmO+t7xJRfwsqcIb8PAkd
CHACHA_SEED=obj/seed
export CHACHA_SEED
echo this stands in for a real seed. >obj/seed

scraps="obj/identity obj/age obj/seed obj/id obj/signature obj/id.pub obj/said"
for file in `awk '$3 != "library" { print $1 "/" $2 }' obj/wanted`
do
	test -f obj/checked/$file && continue
	p=bin/$file
	if case $file in
	   */chacha*)	$p -t >/dev/null ;;
	   */sha256sum)	test "`echo -n abc | $p`" = "$digest  -" ;;
	   */age11*)	test "`$p -y obj/identity 2>/dev/null`" = $recipient &&
			    test "`$p -d -i obj/identity obj/age 2>/dev/null`" = PDP-11 &&
			    case $file in
			    *-split) echo $hybrid | $p -y 2>/dev/null | grep $ending >/dev/null ;;
			    esac ;;
	   */sig11)	echo PDP-11 | $p -s -i obj/id 2>/dev/null | cmp -s - obj/signature &&
			    echo PDP-11 | $p -c obj/signature -k obj/id.pub >/dev/null 2>&1 ;;
	   */line11)	echo $hello | $p -k $key 2>/dev/null | grep '^=' >/dev/null ;;
	   */sshd11)	$p -h obj/id </dev/null >obj/said 2>&1
			grep '^SSH-2\.0-' obj/said >/dev/null ;;
	   */diskpipe)	$p 2>/dev/null; test $? = 2 ;;
	   *)		$p -V >/dev/null ;;
	   esac
	then
		sh mk/mkdirs.sh obj/checked/`expr $file : '\(.*\)/'` && cp /dev/null obj/checked/$file
	else
		test "$1" = keep || rm -f $p
		rm -f $scraps
		echo "$p gives a wrong answer, so nothing is installed" >&2
		exit 1
	fi
done
rm -f $scraps
