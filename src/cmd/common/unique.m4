include(config/platform.m4)dnl
/ A value that never repeats, on a machine with no random device whose disk
/ and clock may have been restored from a copy.
/
/ Of an input that is read just once, only the first 4,096 bytes are hashed, and the
/ seed must make up for the rest.  wholefile.s takes any other.

.globl	unique_value, unique_begin, unique_next, unique_hash, unique_end
.globl	unique_drawn, unique_label

/ unique_value: derive 32 bytes from a secret, the input, the clock and the seed.
/ in:    r0 -> the secret, 32 bytes; r1 -> a Poly1305 context to work in,
/        r2 -> room for SE_TEXT bytes, even; r3 = 0, unless even a regular
/        file is to be read just once
/ out:   the bytes are in "pool"; the input's first SE_TEXT bytes are in
/        the room, and r0 = how many there were
/ keeps: r2-r5
unique_value:
	jsr	r5,save_regs
	mov	r1,r5
	mov	r2,r4
	mov	r3,r2
	mov	r0,r3
	mov	$unique_drawn,r0
	mov	$unique_label,r1
IF(files)
	bis	in_status+F_KIND,r2
	bne	1f
	jmp	unique_of_file
ENDIF
1:	jsr	pc,seed_need		/ first, so that a refusal wastes no input
	jsr	pc,unique_begin
	mov	$pipe_label,r1

/ unique_end: set the pool from the secret, the hash and what was drawn.
/ in:    r1 -> a label, r3 -> the secret, r5 -> the context
/ out:   r0 = r2
/ keeps: r2-r5
unique_end:
	mov	r3,r0
	jsr	pc,pool_start
	mov	r5,r0
	mov	$digest,r1
	jsr	pc,poly_final
	mov	$unique_drawn,r0
	mov	$16.+TAG_SIZE,r1
	jsr	pc,pool_absorb
	mov	r2,r0
	rts	pc

/ unique_begin: start the hash, with the input's first SE_TEXT bytes.
/ unique_hash: add r2 bytes to it.
/ in:    r3 -> the secret, r4 -> the room, r5 -> the context
/ out:   r2 = how many there were
/ keeps: r3-r5
unique_begin:
	mov	r3,r0
	mov	$hash_label,r1
	mov	$digest,r2
	jsr	pc,pool_derive
	jsr	pc,unique_next
	mov	r2,-(sp)
	jsr	pc,polyroom_get
	mov	r0,r2
	mov	r5,r0
	mov	$digest,r1
	jsr	pc,poly_init
	mov	(sp)+,r2
unique_hash:
	mov	r5,r0
	mov	r4,r1
	jmp	poly_update

/ unique_next: read SE_TEXT bytes.
/ in:    r4 -> room for them
/ out:   r0 = r2 = how many there were
/ keeps: r3-r5
unique_next:
	mov	r4,r0
	mov	$SE_TEXT,r1
	jsr	pc,in_read
	mov	r0,r2
	rts	pc

.data
hash_label:	<chacha1 hash key>
unique_label:	<chacha1 one-time>
pipe_label:	<chacha1 start of>

.bss
unique_drawn: .=.+16.		/ the half of a draw that is used
digest:	.=.+KEY_SIZE		/ the hash's key, and then the hash
