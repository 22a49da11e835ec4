include(config/platform.m4)dnl
/ chacha -s: stir standard input into the seed, or make a seed of it.

.globl	seed_job

PIECE = 16.			/ what the pool takes at a step

/ seed_job: do the job.  All is read before the seed is locked: a person may be typing.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
seed_job:
	clr	r0
	jsr	pc,in_open
IF(files)
	jsr	pc,seed_locate
	bcs	4f
ENDIF
	tst	in_terminal
	beq	1f
	jsr	pc,echo_off
	clr	r0
	mov	$prompt,r1
	jsr	pc,err_warn
1:	jsr	pc,gather
	jsr	pc,dice_verdict
	bcs	2f
	mov	$cmd_key,r1
	jsr	pc,seed_absorb
	bcs	3f
	rts	pc

2:	mov	$needs,err_hint
	clr	r0
	jsr	r5,die_usage; <nothing to stir in but blanks or fill\0>; .even

3:
IF(files)
	cmp	r0,$seed_missing
	bne	5f
IF(files tape32)
	jsr	pc,dice_advice
ENDIF
	clr	r0
	jsr	r5,die_usage
needs:	<a new seed needs at least 100 bytes, such as 100 rolls of a die\0>; .even

IF(files)
4:	cmp	r0,$seed_missing
	beq	4f
5:	jmp	seed_die
4:	clr	r0
	jsr	r5,die_usage; <no seed can be kept; set HOME or CHACHA_SEED\0>; .even
ENDIF

/ gather: hash all the input, and count it as dice.
/ in:    nothing
/ out:   the hash is in "cmd_key"
/ keeps: r5
gather:
	jsr	pc,dice_start
	mov	$cmd_key,r0		/ all zeros
	mov	$label,r1
	jsr	pc,pool_start
1:	mov	$msg_text,r0
	mov	$PIECE,r1
	jsr	pc,mem_wipe
	clr	r3
2:	jsr	pc,in_byte
	bcs	3f
	movb	r0,msg_text(r3)
	jsr	pc,dice_count
	inc	r3
	cmp	r3,$PIECE
	blo	2b
3:	movb	$200,msg_text(r3)	/ marks the end, if it is in this piece
	mov	$msg_text,r0
	mov	$PIECE,r1
	jsr	pc,pool_absorb
	cmp	r3,$PIECE
	beq	1b
	mov	$cmd_key,r0
	mov	$pool_key,r1
	mov	$KEY_SIZE,r2
	jmp	mem_copy

.data
label:	<chacha1 seed in.>
prompt:	<type 100 dice rolls or a seed, then return and ^D; they do not show\0>
.even
