#!/bin/sh
# usage: /usr/local/lib/chacha/ssh-setup [on | only | off]
#
# Makes sshd11's host key if there is none, and prints its fingerprint.  "on" has inetd start
# sshd11, "only" also turns telnet, rsh and rlogin off, and "off" undoes "on".

PATH=/bin:/usr/bin:/usr/ucb
export PATH
bin=/usr/local
self=/usr/local/lib/chacha/ssh-setup
key=/etc/ssh_host_ed25519_key
conf=/etc/inetd.conf
line="ssh	stream	tcp	nowait	root	$bin/sshd11	$bin/sshd11"

case $#$1 in
0|1on|1only|1off)
	job=$1 ;;
*)	echo "usage: $self [on | only | off]" >&2
	exit 2
esac
if test "`whoami`" != root
then
	echo "only root can do this, so nothing is changed" >&2
	exit 1
fi

# Under inetd, sshd11 takes the seed from root's home, whatever $HOME is now.
seed=`awk -F: '$1 == "root" { print $6 "/.chachaseed"; exit }' /etc/passwd | sed 's,^//,/,'`
case $job in
on|only)
	if test ! -f $seed
	then
		echo "root has no seed, so nothing is changed; first: CHACHA_SEED=$seed $bin/chacha -s" >&2
		exit 1
	fi
esac

if test "$job" != off
then
	if test ! -f $key
	then
		test -f "${CHACHA_SEED-$HOME/.chachaseed}" || CHACHA_SEED=$seed
		test -z "$CHACHA_SEED" || export CHACHA_SEED
		rm -f $key.pub
		said=`$bin/sig11 -g -o $key 2>&1` || { echo "$said" | tail -1 >&2; exit 1; }
	fi
	said=`$bin/sig11 -l $key 2>&1` || { echo "$said" | tail -1 >&2; exit 1; }
	echo "The host key is `echo "$said" | tail -1`"
fi

# This sh has no functions.  EDIT puts $file through the awk program $edit, by way of a copy
# that has its mode, and is checked, so that a full disk loses nothing.
EDIT='cp -p $file $file.new && awk "$edit" $file >$file.new &&
	awk "$edit" $file | cmp -s - $file.new && test -s $file.new && mv -f $file.new $file ||
	{ rm -f $file.new; echo "cannot change $file" >&2; exit 1; }'

case $job in
on|only)
	file=/etc/services edit='
		$1 == "ssh" && $2 ~ /\/tcp$/	{ found = 1 }
						{ print }
		END				{ if (found != 1) print "ssh		22/tcp" }'
	eval "$EDIT"
	file=$conf edit='
		$0 == "#'$line'"	{ next }
		$1 == "ssh"		{ found = 1 }
					{ print }
		END			{ if (found != 1) print "'$line'" }'
	eval "$EDIT"
esac

case $job in
only)	names='telnet|shell|login' ;;
off)	names=ssh ;;
*)	names= ;;
esac
if test -n "$names"
then
	file=$conf edit='$1 ~ /^('$names')$/ { printf "#" } { print }'
	eval "$EDIT"
fi

if test -n "$job"
then
	sync
	inetd=`ps alxc | awk '$NF == "inetd" && $5 == 1 { print $4 }'`
	test -n "$inetd" && kill -1 $inetd ||
	    echo "inetd is not running; it will read $conf when it starts."
fi

if grep '^ssh[ 	]' $conf >/dev/null 2>&1
then
	echo "SSH is on in $conf, for the keys in each user's .ssh/authorized_keys."
	test "$job" != only || echo "telnet, rsh and rlogin are off."
else
	echo "SSH is off.  \"$self on\" adds this to $conf:"
	echo "$line"
fi
