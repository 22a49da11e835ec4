/ Telling a file that holds a secret, by its first 4 KB.  Most files do not, and their
/ text is a secret too, so only the answer is branched on.

.globl	secret_scan

START = 4096.

.comm	workspace,START+22.	/ a string may be compared past the end

/ secret_scan: ask whether a file is a key file or a seed, or has an age identity.
/ in:    r0 = its descriptor, at its start
/ out:   r0 = 0 if not, and it is at its start again; on failure carry set, r0 -> reason
/ keeps: r2-r5
secret_scan:
	jsr	r5,save_regs
	mov	r0,r3
	mov	$workspace,r1
	mov	$START,r2
	jsr	pc,file_read_all
	bcs	3f
	mov	r0,r5
	mov	r3,r0
	clr	r1
	clr	r2
	jsr	pc,sys_seek
	bcs	3f
	cmp	r5,$KEY_SIZE
	bne	1f
	mov	$workspace,r0		/ raw bytes
	mov	r0,r1
	mov	r5,r2
	jsr	pc,key_parse
	bcc	3f

1:	mov	$workspace,r0
	mov	r5,r1
	jsr	pc,bom_strip
	sub	r0,r5
	mov	r5,-(sp)		/ the bytes that were dropped
	add	$workspace,r0
	mov	r0,r5			/ r5 -> the end
	jsr	pc,is_key
	mov	r0,r4			/ r4 counts the finds
	clrb	(r5)			/ and now without parity
	mov	$identity,r0
	jsr	pc,count
	cmp	(sp)+,$3		/ in UTF-16, a post-quantum identity's comment
	blos	1f			/   all but fills the 4 KB
	mov	$stated,r0
	jsr	pc,count
1:	mov	r5,r0
	jsr	pc,is_key
	add	r4,r0
3:	rts	pc

/ count: take the parity off the text, and look for a string in it.
/ in:    r0 -> string, r4 = finds so far, r5 -> the text's end
/ out:   r4 has those of the string too
/ keeps: r5
count:
	mov	r0,-(sp)
	jsr	pc,str_length
	mov	r0,r2
	mov	r5,r3
	br	2f
1:	bicb	$200,-(r3)
	mov	r3,r0
	mov	(sp),r1
	jsr	pc,mem_differ
	inc	r4; sbc r4
2:	cmp	r3,$workspace
	bne	1b
	tst	(sp)+
	rts	pc

/ is_key: ask whether a text has 64 hex digits, and else only what a key file may.
/ A comment may follow digits here.
/ in:    r0 -> its end, in the workspace
/ out:   r0 = 1 or 0
/ keeps: r2-r5
is_key:
	jsr	r5,save_regs
	mov	r0,r5
	mov	$-2*KEY_SIZE,-(sp)	/ digits too many,
	clr	-(sp)			/   and whether any is not one
	clr	r4			/ r4 = all ones in a comment
	mov	$workspace,r2
	br	2f
1:	clr	r0
	bisb	(r2)+,r0
	jsr	r5,is; '#; bis r3,r4
	jsr	r5,is; '\n; bic r3,r4
	jsr	r5,is; '\r; bic r3,r4
	jsr	r5,is; 'x; bic r4,r3; add r3,2(sp)	/ the 0 before it was no digit
	jsr	r5,is; 'X; bic r4,r3; add r3,2(sp)
	mov	$passed_over,r1
	jsr	pc,set_contains
	bis	r4,r3
	inc	r3			/ r3 = 1 if it is to be a digit
	add	r3,2(sp)
	jsr	pc,hex_value
	mov	$-1,r0; adc r0
	bic	r0,r3
	bis	r3,(sp)
2:	cmp	r2,r5
	blo	1b
	mov	(sp)+,r1
	bis	(sp)+,r1
	clr	r0
	cmp	r1,$1; adc r0
	rts	pc

/ is: compare, as in: jsr r5,is; character
/ in:    r0 = another
/ out:   r3 = all ones if they are the same, or 0
/ keeps: r0-r2, r4, r5
is:
	mov	(r5)+,r3
	sub	r0,r3
	cmp	r3,$1
	mov	$0,r3; sbc r3
	rts	r5

.data
identity: <AGE-SECRET-KEY-\0>
stated:	<# public key: age1pq1\0>
passed_over: < \t\r\n:xX>; .byte 177, 0
.even
