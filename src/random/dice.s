/ Judging the makings of a seed.  No test can show that they are random, but
/ these notice what plainly is not enough:
/
/	there must be 100 bytes;
/	they must be worth 100 rolls of a die: fill and separators are worth
/	  nothing, a digit is a roll, and any other byte is two;
/	each of eight guesses must be wrong 60 times: that a byte repeats the
/	  one 1 to 7 before it, or follows the last as 2 does 1.
/
/ 100 rolls of a fair die fail less than once in ten million times.  Each test is a
/ count that runs down to 0, by "sbc; adc", so nothing branches on a byte.

.globl	dice_start, dice_count, dice_verdict, dice_wanted

ENOUGH = 100.
WRONG = 60.
BACK = 7

/ dice_start: set the counts.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
dice_start:
	mov	$bytes,r0
	mov	$ENOUGH,(r0)+
	mov	$ENOUGH,(r0)+
1:	mov	$WRONG,(r0)+
	cmp	r0,$recent
	blo	1b
	rts	pc

/ dice_count: take in a byte.
/ in:    r0 = byte
/ out:   nothing
/ keeps: r2-r5
dice_count:
	jsr	r5,keep
	sub	$1,bytes; adc bytes
	mov	r0,r2
	bic	$!177,r0		/ less its parity bit
	clr	r3			/ r3 = all ones if it is worth nothing
	mov	$worthless,r1
1:	movb	(r1)+,r4
	sub	r0,r4
	cmp	r4,$1; sbc r3
	tstb	-1(r1)
	bne	1b

	mov	$rolls,r4
	sub	$'0,r0
	cmp	$9.,r0
	mov	$0,r0; sbc r0
	jsr	pc,spend		/ if it is not a digit,
	mov	$1,r0
	jsr	pc,spend		/   and in any case

	mov	r2,recent+BACK+BACK
	mov	$recent,r1
	mov	recent+BACK+BACK-2,r0
	inc	r0
	jsr	pc,guess
1:	mov	(r1),r0
	jsr	pc,guess
	mov	2(r1),r0		/ the recent bytes move up, if this one counts
	sub	(r1),r0
	bic	r3,r0
	add	r0,(r1)+
	cmp	r1,$recent+BACK+BACK
	blo	1b
	rts	pc

/ guess: move on to the next count, and run it down if a guess is wrong.
/ spend: run the present count down unless r0 is 0.
/ in:    r0 = the guess, r2 = the byte, r3 = all ones to do neither, r4 -> count
/ out:   for guess, r4 -> the next count
/ keeps: r1-r3, r5
guess:
	tst	(r4)+
	sub	r2,r0
spend:
	bic	r3,r0
	neg	r0
	sbc	(r4); adc (r4)
	rts	pc

/ dice_verdict: judge the bytes so far.
/ in:    nothing
/ out:   r0 = 0 if they are too little for a seed, or all ones; carry set if
/        they are worth nothing at all
/ keeps: r2-r5
dice_verdict:
	clr	r0
	mov	$bytes,r1
1:	bis	(r1)+,r0
	cmp	r1,$recent
	blo	1b
	cmp	r0,$1
	mov	$0,r0; sbc r0
	cmp	$ENOUGH-1,rolls
	rts	pc

/ dice_wanted: for bytes that are refused, about how many more rolls would do.
/ in:    nothing
/ out:   r0 = rolls
/ keeps: r2-r5
dice_wanted:
	jsr	r5,keep
	clr	r0
	mov	$bytes,r1
1:	mov	(r1)+,r2
	cmp	r1,$guesses
	blos	2f
	mov	r2,r3			/ 60 wrong guesses stand for 100 rolls
	asr	r3; add r3,r2
	asr	r3; asr r3; add r3,r2
2:	cmp	r0,r2
	bhis	3f
	mov	r2,r0
3:	cmp	r1,$recent
	blo	1b
	rts	pc

.data
worthless: < \t\r\n,.;->; .byte 177, 0
.even

.bss
bytes:	.=.+2			/ the counts
rolls:	.=.+2
guesses: .=.+2+BACK+BACK
recent:	.=.+BACK+BACK+2		/ bytes that counted, the oldest first
