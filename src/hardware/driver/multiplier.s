/ The board as Poly1305's multiplier; see prim/poly1305/poly1305.s.  Its context,
/ r and then h, lies where the others have their tables.

.globl	poly_setup, poly_blocks, poly_value, POLY_ROOM

POLY_ROOM = 0
R_SIZE = 16.
H_SIZE = 18.

/ poly_setup: keep r, and set h = 0.
/ in:    r0 -> context, r1 -> r, clamped
/ out:   nothing
/ keeps: r2-r5
poly_setup:
	jsr	r5,save_regs
	add	$PO_TABLE,r0
	mov	$R_SIZE,r2
	jsr	pc,mem_copy
	mov	$H_SIZE,r1
	jmp	mem_wipe

/ poly_blocks: h = h*r + block (mod p), for each block.
/ in:    r0 -> context, r1 -> blocks, even; r2 = bytes, at least one block;
/        r3 = bit 128 of every block
/ out:   r1 points past the blocks
/ keeps: r2-r5
poly_blocks:
	jsr	r5,save_regs
	add	$PO_TABLE,r0
	asl	r3
	mov	functions(r3),r3
	jmp	board_do

/ poly_value: h as nine words, under p.
/ in:    r0 -> context, r1 -> room for them
/ out:   nothing
/ keeps: r2-r5
poly_value:
	jsr	r5,save_regs
	mov	r0,r2
	mov	r1,r0
	mov	r2,r1
	add	$PO_TABLE+R_SIZE,r1
	mov	$H_SIZE,r2
	jmp	mem_copy

.data
functions: board_poly0; board_poly1
