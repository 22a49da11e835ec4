#!/bin/sh
# usage: advice.sh bindir libdir mandir destdir
#
# Says what was installed, and what to type next.  The commands have their full paths, which
# work in sh and csh whatever PATH is; and "cd" keeps the key out of a kit that will be removed.

bin=$1 lib=$2 man=$3 dest=$4

echo "Installed in $bin:" `awk '$3 == "command" { print $2 }' obj/wanted | uniq`
test -z "$dest" || exit 0

case :$PATH: in
*:$bin:*)	;;
*)		echo "Add $bin to your PATH to run them by those names."
esac
echo "To remove them: sh $lib/chacha/uninstall"

case :${MANPATH-/usr/local/man}: in
*:$man:*)	echo "To read the manual: man chacha" ;;
*)		echo "To read the manual: man -M $man chacha"
esac

if test ! -f "${CHACHA_SEED-$HOME/.chachaseed}"
then
	echo "Now make a seed and a key.  At -s, paste what \"chacha11 seed\" prints on a"
	echo "modern computer, or type 100 rolls of a die; then Return and ^D."
	echo "    cd"
	echo "    $bin/chacha -s"
	echo "    $bin/chacha -g key"
elif test ! -f "$HOME/key"
then
	echo "You have a seed.  To make a key:"
	echo "    cd"
	echo "    $bin/chacha -g key"
fi

# A failure here does not undo the installation.
if test "`whoami`" = root -a -f "${CHACHA_SEED-$HOME/.chachaseed}"
then
	$lib/chacha/ssh-setup || echo "To try again: $lib/chacha/ssh-setup"
else
	echo "With a seed, root makes SSH's host key by the command below.  Given \"on\", it also"
	echo "puts in inetd.conf: ssh stream tcp nowait root $bin/sshd11 $bin/sshd11"
	echo "    $lib/chacha/ssh-setup"
fi
