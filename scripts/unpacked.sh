#!/bin/sh
# Runs a program that setup.sh has unpacked, with its own libraries and data.
# A copy of this lies in tools/bin under that program's name, and the packages in tools/root.

root=${0%/*}/../root
usr=$root/usr
program=${0##*/}

for dir in "$root"/lib/*-linux-* "$usr"/lib/*-linux-*; do
	[ -d "$dir" ] && export LD_LIBRARY_PATH="$dir${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
for dir in "$usr"/share/tcltk/tcl8*; do
	[ -d "$dir" ] && export TCL_LIBRARY="$dir"
done

case $program in
iverilog)	# it runs its passes by sh, unquoted, so their folder needs a name with no space
	for parts in "$usr"/lib/*-linux-*/ivl; do exec 9<"$parts"; done
	set -- -B /dev/fd/9 "-BM$parts" "$@"
	;;
verilator)	# without its front end, which needs Perl
	export VERILATOR_ROOT="$usr/share/verilator"
	program=verilator_bin
	;;
scp | sftp)	# they run ssh by its full name
	set -- -S "$usr/bin/ssh" "$@"
	;;
sshd)		# and so, since 9.8, does it run its other parts
	for part in session auth; do
		file=$usr/lib/openssh/sshd-$part
		[ -x "$file" ] && set -- -o "sshd${part}path \"$file\"" "$@"
	done
	exec "$usr/sbin/sshd" "$@"
	;;
yosys)		# it runs ABC by name
	PATH=$usr/bin:$PATH
	;;
nextpnr-ice40)	# it starts a Python of its own
	for file in "$usr"/lib/python3.*/os.py; do
		[ -f "$file" ] && export PYTHONHOME="$usr"
	done
	;;
esac
exec "$usr/bin/$program" "$@"
