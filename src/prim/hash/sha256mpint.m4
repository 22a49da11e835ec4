include(prim/curve25519/fieldcall.m4)dnl
changecom(`/')dnl
/ Ending a SHA-256 with a secret number, written as SSH's mpint (RFC 4251, 5).  Its length
/ is secret too, so no branch or address depends on that.
/
/ The rest of the message is laid out as if the number took 33 bytes, the most.  Masks then
/ shift out the z that it does not need.  That may leave one block too many, which is hashed
/ all the same.

.globl	sha256_final_mpint

EARLIER = 0			/ the frame: the hash before the last block;
TEXT = EARLIER+32.		/ three blocks, and zeros to shift in;
LAST = TEXT+200.		/ the place of the padding's last byte, were z 0 and no 0s added;
SPARE = LAST+2			/ -1 if the last block is one too many;
OUT = SPARE+2			/ r0, and as "save_regs" leaves them,
NUMBER = OUT+4			/ r2, r3 and r4
MORE = NUMBER+2
SIZE = MORE+2

/ sha256_final_mpint: hash a number and some more bytes, end the hash, and wipe its context.
/ in:    r0 -> 32 bytes for the digest, r1 -> context, r2 -> the number's 32, high first;
/        r3 -> the bytes, r4 = their count, at most 65.
/ out:   the digest
/ keeps: r2-r5
sha256_final_mpint:
	jsr	r5,save_regs
	mov	r1,r5
	mov	r0,-(sp)
	mov	$OUT\/2,r0
1:	clr	-(sp)
	dec	r0
	bne	1b
	POINT(r0, TEXT)
	add	$SHA256_BLOCK,r1
	mov	SHA256_COUNT(r5),r2
	bic	$!77,r2
	jsr	pc,mem_copy
	add	r4,r2
	add	$4+33.+8.,r2
	mov	r2,LAST(sp)
	add	$4,r0
	mov	r0,r4			/ -> the 33
	inc	r0
	mov	NUMBER(sp),r1
	mov	$32.,r2
	jsr	pc,mem_copy

	mov	r4,r1			/ a byte goes if it and all before it are 0,
	clr	r2			/   and so is the top bit of the next
	clr	r3			/ r3 = z
1:	bisb	(r1)+,r2
	cmpb	$177,(r1); adc r2
	cmp	r2,$1; adc r3
	cmp	r1,r0
	bne	1b
	mov	MORE(sp),r1
	mov	SIZE(sp),r2
	jsr	pc,mem_copy
	movb	$200,(r0)
	mov	LAST(sp),r0
	bic	$!77,r0
	cmp	r0,r3; sbc SPARE(sp)
	mov	$33.,r0
	sub	r3,r0
	movb	r0,-1(r4)
	add	$4,r0
	add	r2,r0
	mov	r5,r1
	add	$SHA256_COUNT,r1
	add	r0,(r1)+; adc (r1)+; adc (r1)+; adc (r1)

	add	$33.+1,r2
	mov	r3,-(sp)
	mov	$1,-(sp)		/ shift by 1, 2, 4 ... 32, or not, as z's bits say
1:	mov	r4,r0
	mov	r4,r1
	add	(sp),r1
	clr	r3
	asr	2(sp); sbc r3
	jsr	pc,select
	asl	(sp)
	cmp	(sp),$64.
	bne	1b
	cmp	(sp)+,(sp)+

	bis	$77,LAST(sp)
	POINT(r4, TEXT+1)
	add	LAST(sp),r4		/ -> past the last block
	mov	r5,r0
	add	$SHA256_COUNT,r0
	mov	$3,r2			/ the length in bits,
1:	mov	r0,r1
	asl	(r1)+; rol (r1)+; rol (r1)+; rol (r1)+
	dec	r2
	bne	1b
	mov	r4,r1
	mov	$8.,r2
1:	movb	(r0)+,-(r1)		/ high byte first, ends that block,
	dec	r2
	bne	1b
	mov	r1,r0
	sub	$64.,r0
	mov	$8.,r2
	mov	SPARE(sp),r3
	jsr	pc,select		/ and perhaps the one before

	POINT(r3, TEXT)
1:	mov	sp,r0
	mov	r5,r1
	mov	$32.,r2
	jsr	pc,mem_copy
	mov	r5,r0
	mov	r3,r1
	jsr	pc,sha256_block
	add	$64.,r3
	cmp	r3,r4
	bne	1b
	mov	r5,r0
	mov	sp,r1
	mov	SPARE(sp),r3
	jsr	pc,select
	mov	OUT(sp),r1
	jsr	pc,sha256_digest
	mov	r5,r0
	mov	$SHA256_CTX,r1
	jsr	pc,mem_wipe
	add	$OUT+2,sp
	mov	$OUT+2+SHA256_STACK,r0
	jmp	stack_wipe

/ select: copy bytes, lowest address first, or leave them as they are.
/ in:    r0 -> destination, r1 -> source, r2 = count, not 0; r3 = -1 to copy, or 0
/ out:   nothing
/ keeps: r2-r5
select:
	jsr	r5,save_regs
	mov	r3,r5
	com	r5
1:	movb	(r1)+,r4
	bic	r5,r4
	bicb	r3,(r0)
	bisb	r4,(r0)+
	dec	r2
	bne	1b
	rts	pc
