/ The overlay: the output's buffer begins here, and the spool's page follows it.  They cover
/ the objects that are linked next, up to last.s.  Those read the flags, the keys and the
/ seed, and have finished before any text is read.  -g and -y run among them, so they use
/ no more than the buffer; an SSH key that is read takes a line at the start of the page.

.globl	out_buffer, spool_page, cmd_usage, overlay_start

ROOM = OUT_ROOM+SE_TEXT+TAG_SIZE
SLACK = 160.			/ what those objects lack of that; at least 160., for the line

/ -h prints this without the buffer.
start:
<usage: age11 [-e] -r recipient [-a] [file]  encrypt\n>
<       age11 -e -i identity [-a] [file]     encrypt to yourself\n>
<       age11 -d -i identity [file]          decrypt\n>
<       age11 -g [-q]                        make an identity\n>
<       age11 -y [identity]                  show its recipient\n>
<-R names a file of recipients; -r, -R and -i may be repeated.\n>
<These may be ssh-ed25519 keys under 2.11BSD, and elsewhere for age11-ssh.\n>
<-q is for post-quantum keys, which need 2.11BSD and are given by -R.\n>
<-o names the output, -a armors it; -v shows progress, -V the version.\n\0>
.even
. = start+OUT_ROOM+SLACK

cmd_usage = start		/ a global label would be vetted as code
out_buffer = start
spool_page = start+OUT_ROOM

/ overlay_start: see that the room is large enough, and have exit_clean wipe it.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
overlay_start:
	mov	$start+ROOM,r0
	cmp	r0,$overlay_run
	bhi	1f
	mov	$start,exit_wipe_extra
	mov	r0,exit_wipe_extra+2
	rts	pc
1:	clr	r0
	jsr	r5,die_io; <raise SLACK in overlay/first.s\0>; .even
