include(config/platform.m4)dnl
/ The key and the seed, which stay in memory from one command to the next.  With 32 KB the
/ key is a file too.

.globl	tape_find_secret, tape_secrets, tape_key, tape_key_missing, tape_seed
.globl	tape_seed_missing, tape_exists

KEY_ROOM = [2*KEY_SIZE]+2+KEY_MARK	/ for its file, and a NUL

/ tape_find_secret: search, in "tape_secrets".  Before a name lie the secret's size, and the
/ address of a word that says it is missing, which the secret follows.
/ in:    r0 -> name
/ out:   as for tape_search
/ keeps: r0, r3-r5
tape_find_secret:
	mov	$tape_secrets,r1
	mov	$4,r2
	jmp	tape_search

IF(tape32)
.globl	sys_create, tape_key_read

/ sys_create: in, out and keeps: see ../requests.s.  There is one name for a new file.
sys_create:
	jsr	r5,save_regs
	jsr	pc,tape_find_secret
	mov	$other_name,r0
	cmp	r1,$tape_secrets
	bne	1f
	mov	$tape_exists,r0
	tst	tape_key_missing
	beq	1f
	mov	$new_key,r0
	rts	pc
1:	sec
	rts	pc

/ tape_key_read: read the key's file.  After its end comes its start again.
/ in, out and keeps: see monitor/kernel/device.s.
tape_key_read:
	mov	$tape_key,r0
	jsr	pc,str_length
	mov	r0,r1
	mov	place,r3
	sub	r3,r1
	cmp	r1,r2
	bhis	1f
	mov	r1,r2
1:	add	r2,place
	mov	r5,r0
	mov	$tape_key,r1
	add	r3,r1
	jsr	pc,mem_copy
	mov	r2,r0
	bne	2f
	clr	place
2:	rts	pc

/ key_write: add to it, for chacha -g.  in, out and keeps: see monitor/kernel/device.s.
key_write:
	mov	$tape_key,r0
1:	tstb	(r0)+
	bne	1b
	dec	r0
	mov	r5,r1
	clr	tape_key_missing
	jmp	mem_copy

.data
	key_write; 0		/ as much of a row of "devices" as sys_write needs
new_key:
other_name: <here a key can only be called key\0>
	.even

.bss
place:	.=.+2			/ in the key

ENDIF
.data
	KEY_ROOM; tape_key_missing
tape_secrets: <key\0>
	KEY_SIZE; tape_seed_missing
	<seed\0>; .even
	0; 0
	0

tape_key_missing: -1
tape_key: .=.+KEY_ROOM
tape_seed_missing: -1
tape_seed: .=.+KEY_SIZE
tape_exists: <already exists\0>
	.even
