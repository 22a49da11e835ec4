changecom(`/')define(`KILOBYTES', 32)dnl
/ The 32 KB tape.

.globl	KEY

TAPE_STACK = 1250.		/ the most that it takes, which is for the core
RING	= 512.

/ do_help: the command.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
do_help:
	mov	$manual,r0
	mov	$manual_end-manual,r1
	jmp	out_write

.data
manual:
<key        type a key, for -k key   rm key seed  erase them\n>
<chacha -h  the cipher's flags       cat [file]   copy\n>
<status     the last exit status     exit         halt\n>
<The files are key, /dev/ptr, /dev/ptp, /dev/tty and /dev/null.\n>
manual_end:
	.even

define(`MORE_COMMANDS', `	do_cat;		<cat\0>
	do_help;	<help\0>; .even')dnl
define(`MORE_DEVICES', `	null_read;	null_write;	0;	</dev/null\0>
	key_read;	0;	key_missing
KEY:	<key\0>')dnl
include(`monitor/tape/tables.m4')dnl
