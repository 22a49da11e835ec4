/ The seed: 32 secret bytes that stand in for a random device.
/
/ Whoever uses it first replaces it by a one-way step.  So no two draws are alike,
/ and it says nothing of earlier ones.  But a disk may be copied or restored, so
/ what rests on the seed alone takes in the machine's jitter too.
/
/ All of this spoils the pool, and takes the workspace.  seedfile.m4 keeps the seed between
/ runs.  A routine that fails sets carry, with r0 -> the cause: see seed_status there.

.globl	seed_draw, seed_draw_unique, seed_absorb, seed_clock

/ seed_draw: get 32 bytes that nobody can guess, with no wait.  A copied disk may
/ give the same.  Each use has a label of its own, so that even then one use's bytes
/ say nothing of another's.
/ in:    r0 -> room for them, r1 -> label, 16 bytes
/ out:   on failure, the room is untouched
/ keeps: r2-r5
seed_draw:
	jsr	r5,save_regs
	mov	r0,r2
	mov	r1,r3
	clr	r0
	jsr	pc,load
	bcs	1f
	jsr	pc,store
	bcs	1f
	mov	$pool_key,r0
	mov	r3,r1
	jsr	pc,pool_derive
	clc
1:	rts	pc

/ seed_draw_unique: seed_draw, but they never repeat.  Only the first call waits for
/ jitter: after that it is in the seed.
/ in, out and keeps: as for seed_draw
seed_draw_unique:
	inc	wants_jitter
	jsr	pc,seed_draw
	dec	wants_jitter
	bcs	1b
	mov	$-1,wants_jitter
	rts	pc

/ seed_absorb: stir 32 bytes into the seed, or make a seed of them.
/ in:    r0 = -1 if they are fit to be one, or 0; r1 -> the bytes
/ out:   the cause is seed_missing if they are not, and there is none
/ keeps: r2-r5
seed_absorb:
	mov	r1,-(sp)
	jsr	pc,load
	mov	(sp)+,r1
	bcs	1b
	mov	r1,r0
	mov	$KEY_SIZE,r1
	jsr	pc,pool_absorb
	br	store

/ load: get the seed, and start the pool from it, the clock and any jitter.
/ in and out: as for seed_load
/ keeps: r2-r5
load:
	jsr	pc,seed_load
	bcs	1f
	mov	$seed_clock,r0
	jsr	pc,sys_moment
	tst	wants_jitter
	ble	2f
	mov	$seed_clock,r0
	jsr	pc,sys_jitter
	bcs	1f
2:	mov	seed_place,r0
	mov	$seed_clock,r1
	jsr	pc,pool_start
	clc
1:	rts	pc

/ store: replace the seed by a step from the pool.
/ in and out: as for seed_store
/ keeps: r2-r5
store:
	jsr	r5,save_regs
	mov	$pool_key,r0
	mov	$step_label,r1
	mov	seed_place,r2
	jsr	pc,pool_derive
	jmp	seed_store

.data
step_label: <chacha1 seed new>

.bss
seed_clock: .=.+16.
wants_jitter: .=.+2		/ 1 during the first seed_draw_unique, and -1 after it
