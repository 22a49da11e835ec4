include(config/platform.m4)dnl
/ chacha -d: open a sealed file, binary or armored.  For -p, passphrase/job.s does
/ the same steps, with its own between them.

.globl	open_job, open_begin, open_magic, open_whole, open_rest, open_version, open_wrong

FULL = SE_TEXT+SE_EXTRA

/ open_begin: open the files.
/ in:    nothing
/ out:   nothing
/ keeps: r3-r5
open_begin:
	inc	paste_armored
	mov	$600,r0
	mov	$opening,r1
	jmp	open_filter

/ open_magic: read past any armor's start, and the magic.  Refuse any but our two.
/ in:    nothing
/ out:   r5 -> the routine that reads; Z set unless the file needs a passphrase
/ keeps: r2, r3
open_magic:
	mov	$in_read,r5
	mov	$SE_MAGIC,r1
	jsr	pc,in_peek
	jsr	pc,open_version
	bcc	1f
	mov	$unarmor_read,r5
	jsr	pc,unarmor_begin
	bcc	1f
IF(files tape32)
	jsr	pc,unarmor_hint
ENDIF
	br	2f
1:	mov	$SE_MAGIC,r1
	jsr	pc,read
	mov	$msg_text-1,r0
	mov	r4,r1
	jsr	pc,open_version
	bcc	3f
2:	jsr	r5,die_data; <not a sealed file\0>; .even
3:	cmp	r0,$SE_PHRASE
	beq	4f
	tst	r0
	beq	4f
	jsr	r5,die_data; <sealed in a newer format; upgrade chacha\0>; .even
4:	tst	r0
	rts	pc

/ open_job: do the job.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
open_job:
	jsr	pc,open_begin
	jsr	pc,open_magic
	beq	open_rest
	jsr	r5,die_data; <sealed under a passphrase; use -p\0>; .even

/ open_rest: read the header, and open the messages.
/ in:    "cmd_key" is set; r5 -> the routine that reads
/ out:   nothing
/ keeps: nothing
open_rest:
	mov	$SE_HEADER,r1
	jsr	pc,open_whole
	mov	$workspace,r0
	mov	$cmd_key,r1
	mov	$msg_text-1,r2
	jsr	pc,sealed_init

	clr	r3			/ r3 = 1 once the key has proved right
5:	mov	$FULL,r1
	jsr	pc,read
	mov	r4,r2
	sub	$SE_EXTRA,r2
	blo	cut
	mov	r2,r0
	jsr	pc,polyroom_get
	mov	r0,workspace+SE_ROOM
	mov	$workspace,r0
	mov	$msg_text,r1
	jsr	pc,sealed_pull
	bcs	forged
	mov	$1,r3
	mov	$msg_text,r0
	mov	r2,r1
	jsr	pc,out_write
	cmp	r4,$FULL
	beq	5b
	jmp	out_close

/ open_whole: read, but refuse a file that ends sooner.
/ in, out and keeps: as for read
open_whole:
	mov	r1,-(sp)
	jsr	pc,read
	cmp	r4,(sp)+
	bne	cut
	rts	pc

/ cut, forged: refuse a message, with the likeliest cause.
/ in:    r4 = bytes last read; for forged, r0 as sealed_pull left it, and r3
/ out:   does not return
/ keeps: nothing
cut:
	jsr	r5,4f; <cut short\0>; .even
forged:
	tst	r0
	beq	1f
	jsr	r5,die_data; <damaged: a message has the wrong tag for its length\0>; .even
1:	tst	r3
	bne	2f
	mov	open_wrong,r5
	br	4f
2:	cmp	r4,$FULL
	bne	3f
	jsr	r5,4f; <damaged\0>; .even
3:	jsr	r5,4f; <damaged or cut short\0>; .even

4:	mov	$4,r2			/ do the last four bytes look like padding?
5:	dec	r4
	bmi	6f
	tstb	msg_text-1(r4)
	bne	6f
	dec	r2
	bne	5b
	mov	$padding,err_hint
6:	jmp	die_data

/ read: read to where a message goes.
/ in:    r1 = count, r5 -> the routine that reads
/ out:   r4 = bytes read
/ keeps: r2, r3, r5
read:
	mov	$msg_text-1,r0
	jsr	pc,(r5)
	mov	r0,r4
	rts	pc

/ open_version: sealed_version, of what may be too few bytes.
/ in:    r0 -> bytes, r1 = how many
/ out:   as for sealed_version
/ keeps: r2-r5
open_version:
	cmp	r1,$SE_MAGIC
	jhis	sealed_version
	rts	pc

.data
open_wrong: 1f			/ -> the complaint if the first message fails
1:	<wrong key or damaged\0>
opening: <opening\0>
padding: <it ends in zeros, perhaps tape padding: send it in tar or as armor\0>
.even
