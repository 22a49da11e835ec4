/ Bech32 (BIP 173) for 32-byte keys: a prefix that ends in "1", 52 digits of
/ five bits, and six of checksum.  The prefix is public, and its case is that
/ of the whole.  No branch or address depends on the digits.

.globl	bech32_encode, bech32_decode, bech32_guess, bech32_values, bech32_alphabet, bech32_lower

DATA = 52.
CHECK = 6
DIGITS = DATA+CHECK
PREFIX = 20.			/ room for the longest

/ bech32_decode: take a key from a prefix and 58 digits.  It is right only if
/ it encodes as the same text, which tests the digits, their case, the
/ padding and the checksum at once.
/ in:    r0 -> room for the key, r1 -> text, r2 = the length of its prefix
/ out:   carry set if the text is wrong
/ keeps: r2-r5
bech32_decode:
	jsr	r5,save_regs
	mov	r0,-(sp)
	mov	r1,-(sp)
	mov	r2,-(sp)
	jsr	pc,bech32_guess
	mov	$again,r5
	add	r2,r5
	clrb	(r5)
	mov	$again,r0
	mov	4(sp),r1
	jsr	pc,bech32_encode
	mov	(sp)+,r2
	add	$DIGITS,r2
	mov	(sp)+,r1
	tst	(sp)+
	mov	$again,r0
	jmp	mem_differ

/ bech32_guess: the first half of bech32_decode, which checks nothing.
/ in:    as for bech32_decode
/ out:   "again" begins with the prefix
/ keeps: r2-r5
bech32_guess:
	jsr	r5,save_regs
	mov	r0,-(sp)
	mov	$again,r0
	mov	r0,r5
	add	r2,r5			/ r5 -> the digits
	add	$DIGITS,r2
	jsr	pc,mem_copy
	mov	$again,r0
	jsr	pc,bech32_alphabet
	mov	r2,r1
	mov	$values,r2
	mov	r5,r0
	jsr	pc,translate
	mov	r5,r0
	mov	r5,r1
	mov	$DATA,r2
	mov	$5,r3
	mov	$8.,r4
	jsr	pc,bits_regroup
	mov	(sp)+,r0
	mov	r5,r1
	mov	$KEY_SIZE,r2
	jmp	mem_copy

/ bech32_encode: add a key's 58 digits to a prefix.
/ in:    r0 -> the prefix, a string; r1 -> key
/ out:   r0 points past the digits
/ keeps: r2-r5
bech32_encode:
	jsr	r5,save_regs
	mov	r0,r5
	mov	$KEY_SIZE,r2
	jsr	pc,bech32_values
	mov	r5,r0
	jsr	pc,bech32_alphabet
	mov	r1,r0
	mov	$values,r1
	br	translate

/ bech32_values: add to a prefix the values of the digits for some bytes, and of the checksum.
/ in:    r0 -> the prefix, a string; r1 -> bytes, r2 = their count, not a multiple of 5
/ out:   r1 -> the values, r0 points past them
/ keeps: r2-r5
bech32_values:
	jsr	r5,save_regs
	mov	r0,-(sp)
	mov	r0,r5
1:	tstb	(r5)+
	bne	1b
	dec	r5			/ r5 -> the digits
	mov	r5,r0
	mov	$8.,r3
	mov	$5,r4
	jsr	pc,bits_regroup
	inc	r0
	mov	$CHECK-1,r1
	jsr	pc,mem_wipe
	movb	$1,(r0)+		/ what a right checksum leaves over
	mov	r0,-(sp)

	mov	$4,sum			/ 1
	clr	sum+2
	mov	r5,r4
	dec	r4			/ r4 -> the "1", which does not count
	mov	2(sp),r3
2:	movb	(r3)+,r0		/ the prefix's high bits, in lower case,
	bis	$40,r0
	asr	r0; asr r0; asr r0; asr r0; asr r0
	jsr	pc,step
	cmp	r3,r4
	blo	2b
	clr	r0			/   a zero,
	jsr	pc,step
	mov	2(sp),r3
	mov	r4,r2
	jsr	pc,steps		/   its low bits,
	mov	r5,r3
	mov	(sp)+,r2
	jsr	pc,steps		/   and the digits

	sub	$CHECK,r3
3:	jsr	pc,shift
	movb	r1,(r3)+
	cmp	r3,r2
	blo	3b
	tst	(sp)+
	mov	r2,r0
	mov	r5,r1
	rts	pc

/ bech32_alphabet: the digits in the case of a prefix.
/ in:    r0 -> prefix
/ out:   r2 -> the digits
/ keeps: r0, r1, r3-r5
bech32_alphabet:
	mov	$bech32_lower,r2
	bitb	$40,(r0)
	bne	1f
	mov	$upper,r2
1:	rts	pc

/ translate: map 58 bytes from one table to another, reading all of both.
/ A byte that is not in the first becomes 0.
/ in:    r0 -> bytes, r1 and r2 -> tables of 32, and then -1
/ out:   r0 points past the bytes
/ keeps: r2-r5
translate:
	jsr	r5,save_regs
	mov	$DIGITS,-(sp)
1:	movb	(r0)+,r3
	mov	r0,-(sp)
	clr	r0
	movb	(r1)+,r5
2:	clr	r4			/ all ones unless this is the entry
	sub	r3,r5; neg r5; sbc r4
	movb	(r2)+,r5
	bic	r4,r5
	bis	r5,r0
	movb	(r1)+,r5
	bpl	2b
	mov	r0,r3
	mov	(sp)+,r0
	movb	r3,-1(r0)
	sub	$33.,r1
	sub	$32.,r2
	dec	(sp)
	bne	1b
	tst	(sp)+
	rts	pc

/ steps: take the low five bits of some bytes into the checksum.
/ in:    r3 -> bytes, r2 -> their end
/ out:   r3 = r2
/ keeps: r2, r4, r5
steps:
	movb	(r3)+,r0
	bic	$!37,r0
	jsr	pc,step
	cmp	r3,r2
	blo	steps
	rts	pc

/ step: take five bits into the checksum.
/ in:    r0 = 0..31.
/ out:   nothing
/ keeps: r2-r5
step:
	jsr	r5,save_regs
	jsr	pc,shift
	mov	r1,r4
	asl	r0; asl r0
	bis	r0,sum
	mov	$generator,r5
	mov	$sum+2,r2
1:	mov	$-1,r3			/ XOR in a row for each bit that fell out
	asr	r4
	adc	r3
	mov	(r5)+,r0; bic r3,r0
	mov	r0,r1; bic (r2),r1; bic r0,(r2); bis r1,(r2)
	mov	(r5)+,r0; bic r3,r0
	mov	r0,r1; bic -(r2),r1; bic r0,(r2); bis r1,(r2)+
	tst	(r5)
	bne	1b
	rts	pc

/ shift: move the checksum up by a digit.
/ in:    nothing
/ out:   r1 = the digit that falls out
/ keeps: r0, r2-r5
shift:
	mov	$4000,r1		/ this bit falls out after five
1:	asl	sum; rol sum+2; rol r1
	bcc	1b
	rts	pc

.data

/ BIP 173's five constants, shifted as the sum is, high word first.
generator:
	166651; 057310
	114502; 034664
	075204; 063750
	172410; 147564
	124121; 105314
	0
bech32_lower:
	<qpzry9x8gf2tvdw0s3jn54khce6mua7l>; .byte -1
upper:	<QPZRY9X8GF2TVDW0S3JN54KHCE6MUA7L>; .byte -1
values:	.byte	0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 17
	.byte	20, 21, 22, 23, 24, 25, 26, 27, 30, 31, 32, 33, 34, 35, 36, 37, -1
.even

.bss
sum:	.=.+4			/ 30 bits, at the top
again:	.=.+PREFIX+DIGITS
