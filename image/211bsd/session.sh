: 'The shell that "chacha11 run" hands to its user.  TERM, ROWS and COLS describe a terminal.'

trap : 2 3

: 'Should the launcher be killed, all but the last two seconds are on the disks.'
: 'sync passes over a file system where nothing was made or removed, and SIMH'
: 'holds back the latest write to a disk until the next: so always give them work.'
: 'With no inode free, mknod only fails, but touch can panic the kernel.'
: 'So touch must take the inode that rm has freed, and with no terminal rm never fails.'
spares='/lost+found/.sync /home/lost+found/.sync'
for spare in $spares
do	mknod $spare c 1 2 2>/dev/null
done

: 'The same loop looks for a put or an rm from the host, on the third disk: see mailbox.py.'
: 'It ends with the sync, so that the host finds nothing unwritten while it sleeps.'
while :
do	if sh /dev/ra2b
	then	echo exit 1 >/dev/ra2b
		(sh /dev/ra2d; sync; echo ended) >/dev/ra2c 2>&1 &
	fi
	sleep 1 &
	for spare in $spares
	do	test -r $spare && rm $spare && touch $spare
	done
	sync
	wait $!
done 2>/dev/null &

: 'That is all that "chacha11 run --ssh" needs.'
test "$1" = loop && exit

: 'This shell has no job control, so a stopped command would stop it for good.'
stty susp undef dsusp undef

HOME=/home PS1='# '
export HOME PS1 PATH
terminal=/usr/local/lib/chacha/terminal
test "${TERM-dumb}" != dumb -a -f $terminal && . $terminal
cd
sh -i

: 'Tell the launcher, in characters that do not show, and discard what the user typed ahead.'
stty echo -raw -cbreak -nl
printf '\1\2\1\2\1\1\2\1\2\2\2\1\1\2\2\1\n'
until read word && test "$word" = over
do :
done
