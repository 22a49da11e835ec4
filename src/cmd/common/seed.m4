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
IF(tape16 tape32)
	mov	r0,r5			/ it can only be missing
	clr	r0
	jmp	die_usage
IF(files)
	jsr	pc,seed_status
	mov	r1,r2
	mov	r0,r1
	mov	$workspace+SEED_PATH,r0
	cmp	r1,$seed_missing
	bne	1f
	clr	r0
1:	jmp	die_with
ENDIF
