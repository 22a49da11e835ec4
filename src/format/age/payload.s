/ age's payload: chunks of 64 KiB, each sealed by RFC 8439's AEAD under a
/ nonce that holds its number and says whether it is the last.  A chunk does
/ not fit in memory, so it passes through the spool's page.  No I/O is done here.

.globl	payload_init, chunk_begin, chunk_cipher, chunk_absorb, chunk_tag, chunk_next
.globl	payload_nonce

LAST = 11.			/ the flag's place in a chunk's nonce

/ payload_init: derive the payload's key from stanza_file_key and payload_nonce.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
payload_init:
	mov	$deriving,r0
	jmp	hkdf

/ chunk_begin: start the present chunk, or start it afresh.
/ in:    r0 = 1 if it is the last, or 0
/ out:   nothing
/ keeps: r2-r5
chunk_begin:
	jsr	r5,save_regs
	movb	r0,nonce+LAST
	clr	count
	clr	count+2
	mov	$workspace,r0
	mov	$key,r1
	mov	$nonce,r2
	mov	$12.,r3
	jmp	aead_init

/ chunk_cipher: encrypt or decrypt the page.
/ in:    r2 = the bytes in it
/ out:   nothing
/ keeps: r2-r5
chunk_cipher:
	mov	$workspace,r0
	mov	$spool_page,r1
	jmp	chacha_xor

/ chunk_absorb: take a page of ciphertext into the tag.
/ in:    r2 = the bytes in it
/ out:   nothing
/ keeps: r2-r5
chunk_absorb:
	add	r2,count
	adc	count+2
	mov	$workspace+AE_POLY,r0
	mov	$spool_page,r1
	jmp	poly_update

/ chunk_tag: finish the tag.
/ in:    r0 -> room for it
/ out:   nothing
/ keeps: r2-r5
chunk_tag:
	jsr	r5,save_regs
	mov	r0,r4
	mov	$workspace+AE_POLY,r5
	mov	r5,r0
	jsr	pc,poly_pad
	mov	r5,r0
	mov	$lengths,r1
	mov	$16.,r2
	jsr	pc,poly_update
	mov	r5,r0
	mov	r4,r1
	jmp	poly_final

/ chunk_next: move on to the next chunk.  Its number has the high byte first.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
chunk_next:
	mov	$nonce+LAST,r0
1:	incb	-(r0)
	beq	1b
	rts	pc

.data
deriving:			/ for hkdf: result, secret, salt, info
	key;		KEY_SIZE
	stanza_file_key;	16.
	payload_nonce;	16.
	1f;		2f-1f
1:	<payload>
2:	.even

.comm	workspace,AE_SIZE

.bss
payload_nonce: .=.+16.
key:	.=.+KEY_SIZE
nonce:	.=.+12.
lengths: .=.+8.			/ of no additional data,
count:	.=.+8.			/   and of the ciphertext
