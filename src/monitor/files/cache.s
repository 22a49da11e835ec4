/ The disk, and one block of buffer.  Writes go straight through, so the buffer
/ never holds what the disk lacks.
/
/ The medium's driver supplies drive_move, which moves whole blocks, and drive_read,
/ which needs no r3:
/ in:    r0 = block, r1 -> words, r2 = count of blocks, r3 = 0 to read or 1 to write
/ out:   on failure carry set, r0 = fail_EIO or fail_EROFS
/ keeps: nothing
/
/ It also supplies drive_header, which is cache_put for a tar header.  If the machine
/ stops between two sectors, the header must still be good, and say what it said
/ before or what it is to say.

.globl	cache_transfer, cache_get, cache_put, cache_new, cache_flush
.globl	cache_buffer, cache_block

/ cache_new: fill the buffer with zeros.
/ in:    nothing
/ out:   r1 -> the buffer
/ keeps: r0, r2-r5
cache_new:
	mov	cache_buffer,r1
	add	$512.,r1
1:	clr	-(r1)
	cmp	r1,cache_buffer
	bne	1b
2:	clr	cache_block
	rts	pc

/ cache_transfer: move whole blocks, past the buffer.
/ in:    as for the driver
/ out:   nothing
/ keeps: r2-r5
cache_transfer:
	jsr	r5,save_regs
	jsr	pc,drive_move
	bcc	2b
	mov	$DIRTY,space_dirty	/ a write may have got beyond its file's size
	jmp	trap_failed

/ cache_flush: make the last write durable.  A real drive needs nothing, but SIMH
/ holds a write back until the next transfer.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
cache_flush:
	clr	cache_block
	mov	$FIRST,r0

/ cache_get, cache_put: fill the buffer from a block, or write it to one.
/ in:    r0 = block
/ out:   r1 -> the buffer
/ keeps: r0, r2-r5
cache_get:
	cmp	r0,cache_block
	beq	3f
	jsr	r5,save_regs
	clr	r3
	br	1f
cache_put:
	jsr	r5,save_regs
	mov	$1,r3
1:	mov	r0,r5
	mov	cache_buffer,r1
	mov	$1,r2
	jsr	pc,cache_transfer
	mov	r5,r0
	mov	r0,cache_block
3:	mov	cache_buffer,r1
	rts	pc

.bss
cache_buffer: .=.+2		/ -> a block, and then a spare slot that no descriptor has
cache_block: .=.+2		/ that block's number, or 0
