include(config/platform.m4)dnl
/ The key file that a command is given.

.globl	key_file

AGE_KEY = 62.			/ the shortest of age's keys

/ key_file: read a key from a file.  A bad one ends the program.
/ in:    r0 -> name, r1 -> room for the key, r2 -> KEY_WORK bytes to work in, even;
/        r3 = 0 unless it is for raw mode
/ out:   nothing
/ keeps: r3-r5
key_file:
IF(tape16)
	mov	r1,-(sp)		/ there is only the key that was typed
	jsr	pc,tape_find_secret
	mov	(sp)+,r0
	cmp	r1,$tape_secrets
	bne	1f
	tst	tape_key_missing
	bne	1f
	mov	$tape_key,r1
	mov	$KEY_SIZE,r2
	jmp	hex_decode
1:	clr	r0
	jsr	r5,die_usage; <-k takes 64 hex digits, or key once that is typed\0>; .even
IF(files tape32)
	mov	r0,name
	jsr	pc,key_read
	bcs	unreadable
	tst	r3
	beq	1f
	tst	r1
	beq	1f
	jsr	r5,bad; <a sealing key, which raw mode would give away; use another key\0>; .even
1:	rts	pc

/ unreadable: say why.  A name that looks like a mistyped key is not repeated.
/ in:    as key_read leaves things
/ out:   does not return
/ keeps: nothing
unreadable:
	mov	r0,r5
	cmp	r1,$EX_IO
	bne	bad
	mov	name,r4
	mov	r4,r0
	jsr	pc,str_length
	mov	r0,r2
	cmp	r0,$AGE_KEY
	blo	2f
	mov	r4,r0
	jsr	pc,key_is_age
	beq	2f
	clr	name
	mov	$key_for_age,r0
	br	faulty
2:	mov	$trimmings,r1
	jsr	pc,key_count_digits
	mov	r0,r3
	cmp	r3,$KEY_SIZE
	blo	bad
	clr	name
	cmp	r2,r3
	beq	3f
	jsr	r5,bad; <-k takes 64 bare hex digits; put any other form in a file\0>; .even
3:	jsr	pc,key_miscounted

/ faulty, bad: refuse the key; the latter as in: jsr r5,bad; <cause\0>; .even
/ in:    r0 -> cause; for bad, r5 does
/ out:   does not return
/ keeps: nothing
faulty:
	mov	r0,r5
bad:
	mov	name,r0
	jmp	die_usage

.data
trimmings: <xX: \0>
.even

.bss
name:	.=.+2
ENDIF
