include(config/platform.m4)dnl
/ The file that keeps the seed.  It is locked from seed_load to seed_store, which
/ syncs it, so a draw is not repeated by another process or after a crash.

.globl	seed_load, seed_store, seed_protect, seed_place, seed_missing

.data
seed_missing: <no seed; give "chacha -s" dice or a line from "chacha11 seed"\0>
.even

IF(tape16 tape32)
seed_place: tape_seed

.text

/ seed_load, seed_store, seed_protect: as below, for a seed in memory.
seed_load:
	mov	tape_seed_missing,r1
	bic	r0,r1
	mov	$seed_missing,r0
	neg	r1
	rts	pc
seed_store:
	clr	tape_seed_missing
seed_protect:
	rts	pc

IF(files)
seed_place: workspace+SEED_BYTES	/ -> the seed, from seed_load to seed_store

.globl	seed_status, seed_locate, seed_is_key

.text

/ seed_status: tell whose fault a failure is.  The file's name is at SEED_PATH.
/ in:    r0 -> the cause
/ out:   r1 = EX_IO if it is the system's, or EX_USAGE
/ keeps: r0, r2-r5
seed_status:
	mov	$EX_USAGE,r1
	cmp	r0,$seed_missing
	blo	1f
	cmp	r0,$seed_is_key
	blos	2f
1:	inc	r1
2:	rts	pc

/ seed_load: open the file, lock it, and read the seed.
/ in:    r0 = -1 if there need be none yet, or 0
/ out:   on failure carry set, r0 -> cause
/ keeps: r2-r5
seed_load:
	jsr	r5,save_regs
	mov	r0,r5
	jsr	pc,seed_locate
	bcs	3f
	mov	$workspace+SEED_PATH,r0
	mov	r5,r1
	jsr	pc,sys_lock
	bcc	1f
	tst	r5
	bne	3f
	cmp	r0,$err_no_such_file
	bne	3f
	mov	$seed_missing,r0
3:	sec
	rts	pc

1:	mov	r0,descriptor
	mov	$file_scratch,r1
	jsr	pc,sys_describe
	mov	$file_scratch,r0
	jsr	pc,secret_lookup
	mov	r0,r1
	mov	$seed_is_key,r0		/ which stepping would destroy
	cmp	r1,$secret_is_key
	beq	release
	mov	descriptor,r0
	mov	$workspace+SEED_BYTES,r1
	mov	$KEY_SIZE+1,r2
	jsr	pc,file_read_all
	bcs	release
	mov	r0,r1
	mov	$wrong_size,r0
	cmp	r1,$KEY_SIZE
	beq	2f
	tst	r1
	bne	release
	mov	$seed_missing,r0		/ an empty file is a seed not yet made
	tst	r5
	beq	release
	mov	descriptor,r0
	jsr	pc,sys_make_private
	bcs	release
2:	rts	pc

/ seed_store: write the seed back, sync the file and unlock it.
/ in:    nothing
/ out:   on failure carry set, r0 -> reason
/ keeps: r2-r5
seed_store:
	jsr	r5,save_regs
	mov	descriptor,r0
	clr	r1
	clr	r2
	jsr	pc,sys_seek
	bcs	release
	mov	descriptor,r0
	mov	$workspace+SEED_BYTES,r1
	mov	$KEY_SIZE,r2
	jsr	pc,file_write_all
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
	jsr	pc,seed_locate
	bcs	1f
	mov	$workspace+SEED_PATH,r0
	mov	$file_scratch,r1
	jsr	pc,sys_describe_name
	bcs	1f
	mov	$file_scratch,r0
	mov	$over_seed,r1
	jmp	secret_protect
1:	rts	pc

/ seed_locate: put $CHACHA_SEED, or else $HOME/.chachaseed, at SEED_PATH.
/ in:    nothing
/ out:   on failure carry set, r0 -> cause
/ keeps: r2-r5
seed_locate:
	jsr	r5,save_regs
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
	mov	$seed_missing,r0
	sec
	rts	pc
1:	mov	r0,r1
	mov	$workspace+SEED_PATH,r0
	mov	$workspace+SEED_PATH+PATH_SIZE-1,r2
	jsr	pc,str_append
	bcs	2f
	mov	r3,r1
	jsr	pc,str_append
2:	mov	$err_name_too_long,r0
	rts	pc

.data
wrong_size:	<bad seed: it is not 32 bytes; remove it and run "chacha -s"\0>
seed_is_key:	<the seed changes at every use, so it cannot be the key\0>
over_seed:	<the output would overwrite the seed\0>
variable:	<CHACHA_SEED=\0>
home:		<HOME=\0>
name:		</.chachaseed>
nothing:	<\0>
.even

.comm	workspace,SEED_END

.bss
descriptor: .=.+2
ENDIF
