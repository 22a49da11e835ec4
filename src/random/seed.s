/ The seed file: 32 secret bytes that stand in for a random device.
/
/ Whoever uses it locks it, replaces it by a one-way step and syncs it first.
/ So no two draws are alike, even after a crash, and the file says nothing of
/ earlier ones.  All of this spoils the pool, and the workspace.

.globl	seed_draw, seed_need, seed_locate, seed_absorb, seed_protect

/ What can go wrong, besides a reason of the system's.
MISSING = -1
BAD = -2

PATH = CC_SIZE			/ the seed's name lies in the workspace, past the pool's context

/ seed_draw: get 32 bytes that nobody can guess.  Each use has a label of its
/ own, so that on a copied seed one use's bytes say nothing of another's.
/ in:    r0 -> room for them, r1 -> label, 16 bytes
/ out:   on failure carry set, r0 = a reason, MISSING or BAD, and the room untouched
/ keeps: r2-r5
seed_draw:
	jsr	r5,keep
	mov	r0,r2
	mov	r1,r3
	clr	r0
	jsr	pc,load
	bcs	1f
	jsr	pc,store
	bcs	1f
	mov	$pool,r0
	mov	r3,r1
	jsr	pc,derive_key
	clc
1:	rts	pc

/ seed_need: seed_draw, but a failure ends the program.
/ in:    as for seed_draw
/ out:   nothing
/ keeps: r2-r5
seed_need:
	jsr	pc,seed_draw
	bcs	unusable
	rts	pc

/ unusable: say what is wrong with the seed.
/ in:    r0 = a reason, MISSING or BAD
/ out:   does not return
/ keeps: nothing
unusable:
	cmp	r0,$MISSING
	bne	1f
	clr	r0
	jsr	r5,misuse
	<no seed; make one by typing 100 rolls of a die into "chacha -s"\0>; .even
1:	mov	$workspace+PATH,r1
	cmp	r0,$BAD
	beq	2f
	jmp	failed
2:	mov	r1,r0
	jsr	r5,misuse; <bad seed: it is not 32 bytes; remove it and run "chacha -s"\0>; .even

/ seed_locate: end the program unless the seed has a place.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
seed_locate:
	jsr	pc,locate
	bcc	1f
	cmp	r0,$MISSING
	bne	unusable
	clr	r0
	jsr	r5,misuse; <no seed can be kept; set HOME or CHACHA_SEED\0>; .even

/ seed_absorb: stir 32 bytes into the seed, or make a seed of them.
/ in:    r0 = -1 if they are fit to be one, or 0; r1 -> the bytes
/ out:   carry set if they are not, and there is none
/ keeps: r2-r5
seed_absorb:
	mov	r1,-(sp)
	jsr	pc,load
	mov	(sp)+,r1
	bcc	2f
	cmp	r0,$MISSING
	jne	unusable
	sec
1:	rts	pc
2:	mov	r1,r0
	mov	$KEY_SIZE,r1
	jsr	pc,pool_absorb
	jsr	pc,store
	jcs	unusable
	rts	pc

/ load: open the seed, lock it, and start the pool from it and the clock.
/ in:    r0 = -1 if there need be none yet, or 0
/ out:   on failure carry set, r0 = a reason, MISSING or BAD
/ keeps: r2-r5
load:
	jsr	r5,keep
	mov	r0,r5
	jsr	pc,locate
	bcs	3f
	mov	$workspace+PATH,r0
	mov	r5,r1
	jsr	pc,sys_lock
	bcc	1f
	tst	r5
	bne	3f
	cmp	r0,$no_such_file
	bne	3f
	mov	$MISSING,r0
3:	sec
	rts	pc

1:	mov	r0,descriptor
	jsr	pc,not_a_key
	mov	descriptor,r0
	mov	$seed,r1
	mov	$KEY_SIZE+1,r2
	jsr	pc,read_all
	bcs	release
	mov	r0,r1
	mov	$BAD,r0
	cmp	r1,$KEY_SIZE
	beq	2f
	tst	r1
	bne	release
	mov	$MISSING,r0		/ an empty file is a seed not yet made
	tst	r5
	beq	release
	mov	descriptor,r0
	jsr	pc,sys_make_private
	bcs	release
2:	mov	$clock,r0
	jsr	pc,sys_moment
	mov	$seed,r0
	mov	$clock,r1
	jsr	pc,pool_start
	clc
	rts	pc

/ not_a_key: refuse a seed that is also a key, which stepping would destroy.
/ in:    r0 = its descriptor
/ out:   nothing
/ keeps: r2-r5
not_a_key:
	mov	$any_file,r1
	jsr	pc,sys_describe
	mov	$any_file,r0
	jsr	pc,protection
	cmp	r0,$over_key
	beq	1f
	rts	pc
1:	jsr	pc,release
	mov	$workspace+PATH,r0
	jsr	r5,misuse; <the seed changes at every use, so it cannot be the key\0>; .even

/ store: replace the seed by a step from the pool, sync it and unlock it.
/ in:    nothing
/ out:   on failure carry set, r0 -> reason
/ keeps: r2-r5
store:
	jsr	r5,keep
	mov	$pool,r0
	mov	$step_label,r1
	mov	$seed,r2
	jsr	pc,derive_key
	mov	descriptor,r0
	clr	r1
	clr	r2
	jsr	pc,sys_seek
	bcs	release
	mov	descriptor,r0
	mov	$seed,r1
	mov	$KEY_SIZE,r2
	jsr	pc,write_all
	bcs	release
	mov	descriptor,r0
	jmp	sys_unlock

/ release: unlock the seed after a failure.
/ in:    r0 = what went wrong
/ out:   carry set
/ keeps: r0, r2-r5
release:
	mov	r0,-(sp)
	mov	descriptor,r0
	jsr	pc,sys_unlock
	mov	(sp)+,r0
	sec
	rts	pc

/ seed_protect: for out_open, keep the output off the seed.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
seed_protect:
	jsr	pc,locate
	bcs	1f
	mov	$workspace+PATH,r0
	mov	$any_file,r1
	jsr	pc,sys_describe_name
	bcs	1f
	mov	$any_file,r0
	mov	$over_seed,r1
	jmp	protect
1:	rts	pc

/ locate: put $CHACHA_SEED, or else $HOME/.chachaseed, at PATH.
/ in:    nothing
/ out:   on failure carry set, r0 = a reason or MISSING
/ keeps: r2-r5
locate:
	jsr	r5,keep
	mov	$nothing,r3
	mov	$variable,r0
	jsr	pc,sys_getenv
	tst	r0
	bne	1f
	mov	$name,r3
	mov	$home,r0
	jsr	pc,sys_getenv
	tst	r0
	bne	1f
	mov	$MISSING,r0
	sec
	rts	pc
1:	mov	r0,r1
	mov	$workspace+PATH,r0
	mov	$workspace+PATH+PATH_SIZE-1,r2
	jsr	pc,append
	bcs	2f
	mov	r3,r1
	jsr	pc,append
2:	mov	$name_too_long,r0
	rts	pc

.data
step_label:	<chacha1 seed new>
over_seed:	<the output would overwrite the seed\0>
variable:	<CHACHA_SEED=\0>
home:		<HOME=\0>
name:		</.chachaseed>
nothing:	<\0>
.even

.comm	workspace,PATH+PATH_SIZE

.bss
descriptor: .=.+2
seed:	.=.+KEY_SIZE+2
clock:	.=.+16.
