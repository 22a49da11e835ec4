include(config/platform.m4)dnl
/ The seed, for a command that cannot go on without it.

.globl	seed_need, seed_die

/ seed_need: seed_draw_unique, but a failure ends the program.
/ in:    as for that
/ out:   nothing
/ keeps: r2-r5
seed_need:
	jsr	pc,seed_draw_unique
	bcs	seed_die
	rts	pc

/ seed_die: say what is wrong with the seed.
/ in:    r0 -> the cause
/ out:   does not return
/ keeps: nothing
seed_die:
	mov	r0,r5
IF(files)
	jsr	pc,seed_status
	mov	r1,r2
	mov	r5,r1
	mov	$workspace+SEED_PATH,r0
	cmp	r5,$seed_missing
	beq	1f
	jmp	die_with
ENDIF
1:	clr	r0
	jmp	die_usage
