/ Hashing a file.  One that cannot be read is reported, and the program goes on.

.globl	digest_file, open_named, close_named, digest, buffer

ROOM = 10752.			/ io/record.s has the reason

/ digest_file: hash a file into "digest".
/ in:    r0 -> name; "-" is standard input
/ out:   carry set if that failed
/ keeps: r2-r5
digest_file:
	jsr	r5,keep
	mov	r0,r4
	jsr	pc,open_named
	bcs	4f
	mov	r0,r3
	mov	$context,r0
	jsr	pc,sha256_init
1:	mov	r3,r0
	mov	$buffer,r1
	mov	$ROOM,r2
	jsr	pc,sys_read
	bcs	unreadable
	mov	r0,r2
	beq	3f
	cmp	r2,$ROOM
	bne	2f
	mov	r3,r0			/ a tape drops the rest of a record in silence
	jsr	pc,sys_is_magtape
	tst	r0
	beq	2f
	mov	$long_record,r0
	br	unreadable
2:	mov	$context,r0
	mov	$buffer,r1
	jsr	pc,sha256_update
	br	1b
3:	mov	$context,r0
	mov	$digest,r1
	jsr	pc,sha256_final
	jsr	pc,close_named
	clc
4:	rts	pc

/ open_named: open a file that is no directory, or say why not.
/ in:    r4 -> name; "-" is standard input
/ out:   r0 = r3 = descriptor; carry set if there is none
/ keeps: r2, r4, r5
open_named:
	clr	r3
	mov	r4,r0
	jsr	pc,is_standard
	beq	1f
	jsr	pc,sys_open
	bcs	complain
	mov	r0,r3
1:	mov	r3,r0
	mov	$any_file,r1
	jsr	pc,readable
	bcs	unreadable
	mov	r3,r0
	rts	pc

/ unreadable, complain: report a file; the former closes it too.
/ in:    r0 -> reason, r3 = descriptor, r4 -> name
/ out:   carry set
/ keeps: r2-r5
unreadable:
	mov	r0,-(sp)
	jsr	pc,close_named
	mov	(sp)+,r0
complain:
	mov	r0,r1
	mov	r4,r0
	jsr	pc,warn
	mov	$1,status
	sec
	rts	pc

/ close_named: close a file, unless it is standard input.
/ in:    r3 = descriptor, r4 -> name
/ out:   nothing
/ keeps: r2-r5
close_named:
	mov	r4,r0
	jsr	pc,is_standard
	beq	1f
	mov	r3,r0
	jmp	sys_close
1:	rts	pc

.data
long_record: <a record is over 10,240 bytes; read it through dd\0>
.even

.bss
context: .=.+SHA256_CTX
digest:	.=.+32.
buffer:	.=.+ROOM+66.		/ which a line of output has between files
