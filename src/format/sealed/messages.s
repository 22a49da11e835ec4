/ The messages of a sealed file: libsodium's secretstream_xchacha20poly1305,
/ held to the rules of chacha(5).  No I/O is done here.
/
/ A message is one tag byte, the text and a 16-byte MAC.  The routines work
/ in place and take the address of the text, so that it can be the even one.

.globl	sealed_version, sealed_init, sealed_push, sealed_pull, sealed_magic

VERSION = 6			/ its place in the magic
FINAL = 3			/ the last tag; every other is MESSAGE, 0

SERIAL = CC_COUNTER+4		/ the nonce: the message's number, from 1,
CHAIN = SERIAL+4		/   and 8 bytes into which every MAC is mixed
TAGBLOCK = SE_BLOCKS+BLOCK_SIZE	/ block 1, whose first byte hides the tag

/ sealed_version: look for the magic: "chacha", a version, and a newline.
/ in:    r0 -> SE_MAGIC bytes
/ out:   carry set if they are something else; r0 = 0 if the version is ours
/ keeps: r2-r5
sealed_version:
	jsr	r5,save_regs
	movb	VERSION(r0),r3
	cmp	r3,$'\n
	beq	1f
	cmpb	VERSION+1(r0),$'\n
	bne	1f
	movb	sealed_magic+VERSION,r4
	sub	r4,r3
	mov	$sealed_magic,r1
	mov	$VERSION,r2
	jsr	pc,mem_differ
	mov	r3,r0
	rts	pc
1:	sec
	rts	pc

/ sealed_init: start a stream, for either direction.
/ in:    r0 -> context, r1 -> key, r2 -> header
/ out:   nothing
/ keeps: r2-r5
sealed_init:
	jsr	r5,save_regs
	mov	r0,r5
	mov	$SE_HEADER,r3		/ XChaCha's key and nonce, but with
	mov	$20.,r4			/   RFC 8439's counter
	jsr	pc,chacha_init
	mov	$2,CC_WIDTH(r5)
	inc	SERIAL(r5)
	clr	SE_ROOM(r5)
	rts	pc

/ sealed_push: seal a message.  One that is not full is the last.
/ in:    r0 -> context, r1 -> text, with a byte of room before it and 16
/        after; r2 = count, at most SE_TEXT
/ out:   nothing
/ keeps: r2-r5
sealed_push:
	jsr	r5,save_regs
	jsr	pc,begin
	movb	r3,-1(r4)
	jsr	pc,cipher
	mov	r4,r0
	add	r2,r0
	jsr	pc,mac
	br	step

/ sealed_pull: check a message, and only then decrypt it.
/ in:    r0 -> context, r1 -> its text, r2 = the text's count, at most SE_TEXT
/ out:   carry set if it is refused, with r0 = 0 for a wrong MAC or 1 for a
/        tag that does not suit the length; the message and the stream's
/        position are then as they were
/ keeps: r2-r5
sealed_pull:
	jsr	r5,save_regs
	jsr	pc,begin
	mov	r3,-(sp)		/ the tag byte as it should be
	mov	r2,-(sp)
	mov	r5,r0
	add	$SE_BLOCKS,r0		/ Poly1305 has done with its key
	mov	r0,r3
	jsr	pc,mac
	mov	r3,r0
	mov	r4,r1
	add	r2,r1
	mov	$TAG_SIZE,r2
	jsr	pc,mem_differ
	mov	(sp)+,r2
	mov	(sp)+,r3
	mov	$0,r0
	bcs	1f
	inc	r0
	cmpb	r3,-1(r4)
	beq	2f
	sec
1:	rts	pc
2:	jsr	pc,cipher

/ step: move on to the next message.  (libsodium changes keys when the number
/ wraps.  That is 16 terabytes in, or a century of a PDP-11's time.)
/ in:    r5 -> context, r4 -> text, r2 = count
/ out:   carry clear
/ keeps: r3-r5
step:
	mov	r4,r0
	add	r2,r0
	mov	r5,r1
	add	$CHAIN,r1
	mov	$8.,r2
	jsr	pc,mem_xor
	add	$1,SERIAL(r5)
	adc	SERIAL+2(r5)
	clc
	rts	pc

/ begin: make blocks 0 and 1, key Poly1305, and encrypt the tag.
/ in:    r0 -> context, r1 -> text, r2 = count
/ out:   r5 -> context, r4 -> text, low byte of r3 = the encrypted tag
/ keeps: r2
begin:
	mov	r0,r5
	mov	r1,r4
	mov	r2,-(sp)
	add	$SE_BLOCKS,r0
	mov	r0,r3
	mov	$2*BLOCK_SIZE,r1
	jsr	pc,mem_wipe
	cmp	r2,$SE_TEXT
	beq	1f
	movb	$FINAL,TAGBLOCK(r5)
1:	mov	r5,r0
	mov	$zeros,r1
	jsr	pc,chacha_seek
	mov	r5,r0
	mov	r3,r1
	mov	$2*BLOCK_SIZE,r2
	jsr	pc,chacha_xor
	mov	r5,r0
	add	$SE_POLY,r0
	mov	r3,r1
	mov	SE_ROOM(r5),r2
	jsr	pc,poly_init
	movb	TAGBLOCK(r5),r3
	mov	(sp)+,r2
	rts	pc

/ cipher: encrypt or decrypt the text.
/ in:    r5 -> context, r4 -> text, r2 = count
/ out:   nothing
/ keeps: r2-r5
cipher:
	mov	r5,r0
	mov	r4,r1
	jmp	chacha_xor

/ mac: the MAC of block 1, the ciphertext, some zeros and two lengths.
/ libsodium pads with count mod 16 zeros, which is not what RFC 8439 does.
/ in:    r5 -> context, r4 -> ciphertext, r2 = count, r0 -> room for the MAC
/ out:   nothing
/ keeps: r2-r5
mac:
	mov	r2,-(sp)
	mov	r0,-(sp)
	clr	-(sp); clr -(sp); clr -(sp); mov r2,-(sp)
	movb	-1(r4),TAGBLOCK(r5)
	mov	r5,r1
	add	$TAGBLOCK,r1
	mov	$BLOCK_SIZE,r2
	jsr	pc,absorb
	mov	r4,r1
	mov	(sp),r2
	jsr	pc,absorb
	mov	$zeros,r1		/ the padding, and the length of no
	bic	$!15.,r2		/   additional data
	add	$8.,r2
	jsr	pc,absorb
	add	$BLOCK_SIZE,(sp)
	mov	sp,r1
	mov	$8.,r2
	jsr	pc,absorb
	add	r2,sp
	mov	r5,r0
	add	$SE_POLY,r0
	mov	(sp)+,r1
	mov	(sp)+,r2
	jmp	poly_final

/ absorb: give Poly1305 some bytes.
/ in:    r5 -> context, r1 -> bytes, r2 = count
/ out:   nothing
/ keeps: r2-r5
absorb:
	mov	r5,r0
	add	$SE_POLY,r0
	jmp	poly_update

.data
sealed_magic:	<chacha1\n>
zeros:	0; 0; 0; 0; 0; 0; 0; 0; 0; 0; 0; 0
