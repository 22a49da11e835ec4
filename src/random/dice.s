/ Judging the makings of a seed.  No test can show that they are random, but
/ these notice what plainly is not:
/
/	there must be 100 bytes;
/	they must be worth 100 rolls of a die: fill and separators are worth
/	  nothing, a digit is a roll, and any other byte is two;
/	each of eight guesses must be wrong 60 times: that a byte repeats the
/	  one 1 to 7 before it, or follows the last as 2 does 1;
/	unless they are rolls, the first 100 after any leader must have about as many different
/	  values as random hex, base64 or bytes would.  Two strays do not change
/	  which of those they are taken for.
/
/ 100 rolls of a fair die fail less than once in ten million times.  Each test is a
/ count that runs down to 0, by "sbc; adc", so nothing branches on a byte.

.globl	dice_start, dice_count, dice_verdict, dice_varied, dice_counts, dice_counts_end

ENOUGH = 100.
WRONG = 60.
BACK = 7
STRAYS = 2

.comm	workspace,DICE_SAMPLE+ENOUGH

/ dice_start: set the counts.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
dice_start:
	mov	$strays,r0
1:	mov	$STRAYS+1,(r0)+
	cmp	r0,$room
	blo	1b
1:	mov	$ENOUGH,(r0)+
	cmp	r0,$rolls
	blos	1b
1:	mov	$WRONG,(r0)+
	cmp	r0,$recent
	blo	1b
	rts	pc

/ dice_count: take in a byte.
/ in:    r0 = byte
/ out:   nothing
/ keeps: r2-r5
dice_count:
	jsr	r5,save_regs
	mov	r0,r2
	bic	$!177,r0		/ less its parity bit
	mov	r0,r5
	mov	$worthless,r1
	jsr	pc,set_contains		/ r3 = all ones if it is worth nothing
	mov	$strays,r4
	sub	$'1,r0
	cmp	$5,r0
	jsr	pc,charge		/ if it is no roll,
	mov	r5,r0
	jsr	pc,hex_value
	jsr	pc,charge		/   no hex digit,
	mov	r5,r1
	bis	$40,r1
	sub	$'a,r1
	cmp	r1,$26.
	adc	r0			/   nor a letter
	asl	r0
	jsr	pc,charge

	clr	r1			/ it joins the sample, if that has room
	cmp	(r4),$1; sbc r1
	bis	r3,r1
	mov	r2,r0
	bic	r1,r0
	dec	place
	bpl	1f
	mov	$ENOUGH-1,place
1:	mov	place,r1
	bisb	r0,workspace+DICE_SAMPLE(r1)
	bis	r5,begun		/ a tape's leader takes none
	cmp	$0,begun
	sbc	(r4); adc (r4)+

	sub	$1,(r4); adc (r4)+
	sub	$'0,r5
	cmp	$9.,r5
	jsr	pc,charge		/ if it is not a digit,
	tst	-(r4)
	sec
	jsr	pc,charge		/   and in any case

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

/ guess, charge: run a count down if a guess is wrong, or if carry is set; and move on.
/ in:    r0 = the guess, r2 = the byte, r3 = all ones to leave the count, r4 -> count
/ out:   r0 = all ones if it was charged, or 0; r4 -> the next count
/ keeps: r1-r3, r5
guess:
	sub	r2,r0
	neg	r0
charge:
	mov	$0,r0; sbc r0
	bic	r3,r0
	cmp	$0,r0
	sbc	(r4); adc (r4)+
	rts	pc

/ dice_verdict: judge the bytes so far.
/ in:    nothing
/ out:   r0 = all ones if they will do for a seed, or 0; carry set if they are worth
/        nothing at all
/ keeps: r2-r5
dice_verdict:
	jsr	pc,dice_varied
	mov	$dice_counts,r1
1:	bis	(r1)+,r0
	cmp	r1,$recent
	blo	1b
	cmp	r0,$1
	mov	$0,r0; sbc r0
	cmp	$ENOUGH-1,rolls
	rts	pc

/ dice_varied: apply the last test.
/ in:    nothing
/ out:   r0 = 0 if they pass, or are too few to tell; Z set by that
/ keeps: r2-r5
dice_varied:
	clr	r0
	tst	dice_counts
	bne	2f
	mov	$workspace+DICE_SAMPLE,r0
	mov	$ENOUGH,r1
	jsr	pc,set_count
	mov	$4,r1
1:	mov	more(r1),-(sp)
	clr	-(sp)
	cmp	$0,strays(r1); sbc (sp)
	bic	(sp)+,(sp)
	sub	(sp)+,r0
	sub	$2,r1
	bpl	1b
	asl	r0
	mov	$0,r0; adc r0
2:	tst	r0
	rts	pc

.data
worthless: < \t\r\n,.:;|/+=_->; .byte 177, 0
.even

/ The values that are needed by what is not rolls, and more if it is not hex or base64
/ either.  All that is worthless is one value.
more:	14.; 38.-14.; 55.-38.

.bss
strays:	.=.+6			/ from rolls, hex and base64
room:	.=.+2			/ in the sample
dice_counts: .=.+2		/ bytes,
rolls:	.=.+2			/   rolls,
	.=.+2+BACK+BACK		/   and guesses
dice_counts_end:
recent:	.=.+BACK+BACK+2		/ bytes that counted, the oldest first
place:	.=.+2			/ in the sample, which is filled round and round
begun:	.=.+2			/ not 0 after the leader
