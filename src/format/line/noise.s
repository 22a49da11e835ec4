/ Noise_NNpsk0_25519_ChaChaPoly_SHA256, of the Noise Protocol Framework, revision 34:
/
/	-> psk, e
/	<- e, ee
/
/ A handshake message is a public key, a payload and a tag.  A cipher is NOISE_CIPHER
/ bytes: a key and its nonce.  No I/O is done here, and all of it spoils the workspace.

.globl	noise_start, noise_write, noise_read, noise_split, noise_hash
.globl	noise_seal, noise_open, noise_count

H = 0				/ the state: the hash of all that has passed,
CK = 32.			/   the chaining key,
K = 64.				/   a cipher, which is only ever used with nonce 0,
STEP = K+NOISE_CIPHER		/   and a routine for x25519

NONCE = KEY_SIZE		/ in a cipher: 4 zeros, and a count of 8 bytes

/ noise_start: take in all that comes before the first message.
/ in:    r0 -> state, r1 -> the pre-shared key, r2 -> prologue, r3 = its length;
/        r4 -> a routine that shows progress, as for x25519
/ out:   nothing
/ keeps: r2-r5
noise_start:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,-(sp)
	mov	r2,-(sp)
	mov	r3,-(sp)
	mov	$NOISE_STATE,r1
	jsr	pc,mem_wipe
	mov	r4,STEP(r5)
	mov	r5,r0			/ h = ck = SHA-256(name)
	mov	$name,r1
	mov	$name_end-name,r2
	clr	r4
	jsr	pc,noise_hash
	mov	r5,r1
	mov	r5,r0
	add	$CK,r0
	mov	$32.,r2
	jsr	pc,mem_copy
	mov	(sp)+,r2
	mov	(sp)+,r1
	jsr	pc,mix_hash

	mov	(sp)+,r1		/ MixKeyAndHash(psk).  Its third output would
	jsr	pc,mix_key		/   be k, which "e" replaces before any use
	mov	r5,r1
	add	$K,r1
	mov	$32.,r2

/ mix_hash: h = SHA-256(h | bytes).
/ in:    r5 -> state, r1 -> bytes, r2 = count
/ out:   nothing
/ keeps: r2-r5
mix_hash:
	mov	r5,r0
	jsr	r5,save_regs
	mov	r1,r3
	mov	r2,r4
	mov	r0,r1
	mov	$32.,r2

/ noise_hash: the SHA-256 of two strings, joined.  It may replace either.
/ in:    r0 -> room for it; r1 -> one, r2 = its length; r3 -> the other, r4 = its length
/ out:   nothing
/ keeps: r3-r5
noise_hash:
	mov	r0,-(sp)
	mov	r1,-(sp)
	mov	$workspace,r0
	jsr	pc,sha256_init
	mov	$workspace,r0
	mov	(sp)+,r1
	jsr	pc,sha256_update
	mov	$workspace,r0
	mov	r3,r1
	mov	r4,r2
	jsr	pc,sha256_update
	mov	$workspace,r0
	mov	(sp)+,r1
	jmp	sha256_final

/ mix_key, expand: ck, k = HKDF(ck, input).
/ in:    r5 -> state, r1 -> the input: 32 bytes, or for expand r0
/ out:   nothing
/ keeps: r2-r5
mix_key:
	mov	$32.,r0
expand:
	clr	-(sp); clr -(sp)	/ no info
	mov	$32.,-(sp)
	mov	r5,-(sp); add $CK,(sp)
	mov	r0,-(sp)
	mov	r1,-(sp)
	mov	$64.,-(sp)
	mov	6(sp),-(sp)
	mov	sp,r0
	jsr	pc,hkdf
	add	$16.,sp
	rts	pc

/ tokens: "e", which with a psk is mixed into the key too; and in the second message "ee".
/ in:    r5 -> state, r4 -> the message; in the second, r2 -> the other's public key
/        and r3 -> our secret; in the first, one of those is 0
/ out:   r4 -> its payload; carry set if that key is a point of low order
/ keeps: r5
tokens:
	mov	r2,-(sp)
	mov	r4,r1
	mov	$32.,r2
	jsr	pc,mix_hash
	mov	r4,r1
	jsr	pc,mix_key
	add	r2,r4
	mov	(sp)+,r2
	beq	1f
	mov	r3,r1
	beq	1f
	mov	r4,-(sp)
	mov	r5,r0
	add	$K,r0
	mov	$workspace,r3
	mov	STEP(r5),r4
	jsr	pc,x25519
	mov	(sp)+,r4
	bcs	1f
	mov	r5,r1
	add	$K,r1
	br	mix_key
1:	rts	pc

/ noise_write: make a handshake message, round its payload.
/ in:    r0 -> state, r1 -> message, r2 = the payload's length, r3 -> our ephemeral
/        secret; r4 -> the first message, or is 0 if this is it
/ out:   carry set if that one has a point of low order
/ keeps: r2-r5
noise_write:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r2,-(sp)
	mov	r1,-(sp)
	mov	r4,r2
	mov	r1,r0
	mov	r3,r1
	mov	r3,-(sp)
	mov	$workspace,r3
	mov	STEP(r5),r4
	jsr	pc,x25519_base
	mov	(sp)+,r3
	mov	(sp)+,r4
	jsr	pc,tokens
	mov	(sp)+,r2
	bcs	1b
	mov	r5,r0
	add	$K,r0
	mov	r4,r1
	mov	r5,r3
	jsr	pc,seal
	mov	r4,r1
	add	$TAG_SIZE,r2
	jsr	pc,mix_hash
	clc
	rts	pc

/ noise_read: take in a handshake message, and decrypt its payload in place.
/ in:    r0 -> state, r1 -> message, r2 = the payload's length; r3 -> our ephemeral
/        secret, or is 0 if this is the first message
/ out:   carry set, and the state spoilt, if it is not genuine
/ keeps: r2-r5
noise_read:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r2,-(sp)
	mov	r1,r2
	mov	r1,r4
	jsr	pc,tokens
	mov	(sp)+,r3
	bcs	1b
	sub	$32.,sp			/ the tag is over h as it was
	mov	sp,r0
	mov	r5,r1
	mov	$32.,r2
	jsr	pc,mem_copy
	mov	r4,r1
	mov	r3,r2
	add	$TAG_SIZE,r2
	jsr	pc,mix_hash
	mov	r5,r0
	add	$K,r0
	mov	r4,r1
	mov	r3,r2
	mov	sp,r3
	jsr	pc,open
	ror	r1			/ keep carry
	add	$32.,sp
	rol	r1
	rts	pc

/ noise_split: after the handshake, make the two ciphers, and wipe all of the state but h.
/ in:    r0 -> state, r1 -> room for the initiator's, r2 -> room for the responder's
/ out:   nothing
/ keeps: r2-r5
noise_split:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r3
	mov	r2,r4
	clr	r0
	jsr	pc,expand
	add	$CK,r5
	mov	r3,r0
	jsr	pc,1f
	mov	r4,r0
1:	mov	r5,r1
	mov	$KEY_SIZE,r2
	jsr	pc,mem_copy
	mov	$NOISE_CIPHER-KEY_SIZE,r1
	jsr	pc,mem_wipe
	mov	r5,r0
	add	r2,r5
	mov	r2,r1
	jmp	mem_wipe

/ noise_seal, noise_open: encrypt a transport message in place, or check and decrypt it.
/ Its tag follows it.  Neither moves the nonce on.
/ seal, open: the same for a handshake's payload.
/ in:    r0 -> cipher, r1 -> text, r2 = its length; for a payload, r3 -> h
/ out:   from opening, carry set and the text unchanged if the tag is wrong
/ keeps: r2-r5
noise_seal:
	jsr	r5,save_regs
	clr	r3
seal:
	jsr	r5,save_regs
	mov	$aead_seal,r5
	br	1f
noise_open:
	jsr	r5,save_regs
	clr	r3
open:
	jsr	r5,save_regs
	mov	$aead_open,r5
1:	mov	r1,r4
	mov	r1,-(sp)		/ the three words that those take
	add	r2,(sp)
	clr	-(sp)
	mov	r3,-(sp)
	beq	2f
	mov	$32.,2(sp)
2:	mov	r2,-(sp)
	mov	r0,r1
	mov	r0,r2
	add	$NONCE,r2
	mov	$12.,r3
	mov	$workspace,r0
	jsr	pc,aead_init
	mov	$workspace,r0
	mov	r4,r1
	mov	(sp)+,r2
	mov	sp,r3
	jsr	pc,(r5)
	bit	(sp)+,(sp)+		/ pop, and leave carry alone
	inc	(sp)+
	rts	pc

/ noise_count: move a cipher's nonce on.  No PDP-11 will come to the end of 2^64.
/ in:    r0 -> cipher
/ out:   carry clear
/ keeps: r1-r5
noise_count:
	add	$NONCE+4,r0
	add	$1,(r0)+
	adc	(r0)+
	adc	(r0)+
	adc	(r0)+
	rts	pc

.data
name:	<Noise_NNpsk0_25519_ChaChaPoly_SHA256>
name_end:

.comm	workspace,2044.			/ FE_TABLES at most, and more than AE_SIZE
