/ t-sshkey: for each record "job count text", read the text as a private key's file (job 0) or
/ its first line as a public key's (job 1).  Answer "carry", and then
/	for a key:	key[32], then secret[64] or fields, first and last; then the comment
/	for none:	the cause, the advice and the type
/ Each string ends in a NUL.

.globl	main

ROOM = 8192.
LINE = 600.

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$job,r0
	mov	$2,r1
	jsr	pc,record_take
	mov	$text,r4
	jsr	pc,record_counted
	clr	key+SSH_TYPE
	mov	r2,r1
	mov	r4,r0
	tst	job
	bne	1f
	jsr	pc,bom_strip
	clrb	text(r0)
	mov	r4,r0
	mov	$key,r1
	jsr	pc,ssh_private_parse
	br	2f
1:	mov	r4,next
	add	r4,r2
	mov	r2,end
	mov	$line,r0
	clrb	(r0)
	mov	$LINE,r1
	mov	$byte,r2
	jsr	pc,ssh_line
	mov	$line,r0
	mov	$key,r1
	jsr	pc,ssh_public_parse

2:	mov	r0,r2
	mov	r1,r3
	mov	$0,failed
	adc	failed
	mov	$failed,r0
	mov	$2,r1
	jsr	pc,record_give
	tst	failed
	beq	3f
	mov	r2,r0
	jsr	pc,string
	mov	r3,r0
	jsr	pc,string
	mov	key+SSH_TYPE,r0
	br	6f

3:	mov	key+SSH_KEY,r0
	mov	$KEY_SIZE,r1
	jsr	pc,record_give
	tst	job
	bne	4f
	mov	key+SSH_SECRET,r0
	mov	$2*KEY_SIZE,r1
	jsr	pc,record_give
	br	5f
4:	mov	$key+SSH_FIELDS,r0
	mov	$2,r1
	jsr	pc,record_give
	tst	key+SSH_FIELDS
	beq	5f
	mov	key+SSH_FIRST,r0
	jsr	pc,string
	mov	key+SSH_LAST,r0
	jsr	pc,string
5:	mov	key+SSH_COMMENT,r0
6:	jsr	pc,string
	jbr	main

/ string: write a string and its NUL.
/ in:    r0 -> it, or is 0 for an empty one
/ out:   nothing
/ keeps: r2, r3, r5
string:
	mov	r0,r4
	bne	1f
	mov	$empty,r4
1:	mov	r4,r0
	jsr	pc,str_length
	mov	r0,r1
	inc	r1
	mov	r4,r0
	jmp	record_give

/ byte: as in_byte, from the text.
byte:
	cmp	next,end
	beq	1f
	clr	r0
	bisb	*next,r0
	inc	next
	rts	pc
1:	sec
	rts	pc

.data
empty:	0

.bss
job:	.=.+2
failed:	.=.+2
next:	.=.+2
end:	.=.+2
key:	.=.+SSH_RECORD
line:	.=.+LINE
text:	.=.+ROOM+2
