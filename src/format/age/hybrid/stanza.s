/ age's hybrid stanza:
/
/	-> mlkem768x25519 share
/	body
/
/ The body is the file key, sealed by HPKE (RFC 9180) in its base mode, with the KEM of kem.s,
/ HKDF-SHA-256 and ChaCha20-Poly1305.

.globl	hybrid_read_share, hybrid_wrap, hybrid_unwrap

SHARE = MLKEM_CIPHERTEXT+KEY_SIZE
DIGITS = 1494.			/ that, in base64
COLUMNS = 64.			/ so many fit in header_word
NONCE = 12.
SUITE = 17.			/ the length of "suite"
CONTEXT = 1+[2*KEY_SIZE]
TEXT = 2+SUITE+10.+CONTEXT	/ the longest that is labelled

/ hybrid_read_share: read the rest of the stanza's first line.  A bad one ends the program.
/ But with no hybrid identity it is none of our business, and is left to be skipped.
/ in:    r3 = the character after its type
/ out:   xwing_share is set; carry set if it was left
/ keeps: r2-r5
hybrid_read_share:
	jsr	r5,save_regs
	cmp	hybridkey_identities,$1
	blo	3f
	cmp	r3,$40
	bne	4f
	mov	$xwing_share,r5
	mov	$DIGITS,r4
1:	clr	r3			/ r3 = digits in this piece
2:	jsr	pc,header_byte
	tstb	r0			/ base64_decode overlooks parity
	bmi	4f
	movb	r0,header_word(r3)
	inc	r3
	dec	r4
	beq	2f
	cmp	r3,$COLUMNS
	blo	2b
2:	mov	$header_word,r0
	mov	r3,r1
	jsr	pc,base64_decode
	bcs	4f
	mov	r0,r2
	mov	r5,r0
	mov	$header_word,r1
	jsr	pc,mem_copy
	mov	r0,r5
	tst	r4
	bne	1b
	jsr	pc,header_byte
	cmp	r0,$'\n
	bne	4f
3:	rts	pc
4:	jmp	header_bad

/ hybrid_wrap: after hybridkey_public, make a stanza from stanza_file_key.
/ in:    r0 -> 64 random bytes
/ out:   stanza_start -> its whole first line, and its body is set; carry set if the
/        recipient has a point of low order
/ keeps: r2-r5
hybrid_wrap:
	jsr	r5,save_regs
	jsr	pc,xwing_encapsulate
	bcs	3b
	mov	$xwing_key,r0
	mov	r0,stanza_start
	mov	$type,r1
	mov	$-1,r2
	jsr	pc,str_append
	mov	$xwing_share,r1
	mov	$SHARE,r2
	jsr	pc,base64_encode
	movb	$'\n,(r0)+
	clrb	(r0)
	jsr	pc,schedule
	jmp	stanza_seal

/ hybrid_unwrap: try an identity on each hybrid stanza.
/ in:    r4 -> identity
/ out:   carry set unless one gives stanza_file_key, with r0 = 1 for a share of low order, else 0
/ keeps: r2-r5
hybrid_unwrap:
	jsr	r5,save_regs
	jsr	pc,header_rewind
1:	mov	$HEADER_HYBRID,r0
	clr	r1
	jsr	pc,header_stanza
	mov	$0,r0
	bcs	3f
	mov	r4,r0			/ only now are its keys worth their time
	beq	2f
	jsr	pc,xwing_expand
	clr	r4
2:	jsr	pc,xwing_decapsulate
	mov	$1,r0
	bcs	3f
	jsr	pc,schedule
	jsr	pc,stanza_open
	bcs	1b
3:	rts	pc

/ schedule: HPKE's KeySchedule, from xwing_secret.
/ in:    nothing
/ out:   r1 -> the wrap key, r2 -> nonce
/ keeps: r4, r5
schedule:
	mov	$context+1,r3
	mov	$psk_id,r1
	jsr	pc,extract
	mov	$context+1+KEY_SIZE,r3
	mov	$info,r1
	jsr	pc,extract
	mov	$secret,r0
	mov	$secret_label,r1
	jsr	pc,label
	sub	$secret,r0
	mov	r0,expanding+6
	mov	$key,r0
	mov	$key_label,r1
	mov	$KEY_SIZE,r2
	jsr	pc,expand
	mov	$nonce,r0
	mov	$nonce_label,r1
	mov	$NONCE,r2
	jsr	pc,expand
	mov	$key,r1
	mov	$nonce,r2
	rts	pc

/ extract: HPKE's LabeledExtract, with no salt.
/ in:    r1 -> the label and the input, as one string; r3 -> room for the result
/ out:   nothing
/ keeps: r3-r5
extract:
	mov	$text,r0
	jsr	pc,label
	sub	$HMAC_CTX,sp
	mov	r0,-(sp)
	mov	sp,r0; tst (r0)+
	clr	r2
	jsr	pc,hmac_init
	mov	(sp)+,r2
	mov	sp,r0
	mov	$text,r1
	sub	r1,r2
	jsr	pc,sha256_update
	mov	sp,r0
	mov	r3,r1
	jsr	pc,hmac_final
	add	$HMAC_CTX,sp
	rts	pc

/ expand: HPKE's LabeledExpand of the context.  hkdf first extracts the key for that.
/ in:    r0 -> room for the result, r1 -> label, r2 = the result's size
/ out:   nothing
/ keeps: r3-r5
expand:
	mov	r0,expanding
	mov	r2,expanding+2
	swab	r2
	mov	$text,r0
	mov	r2,(r0)+
	jsr	pc,label
	mov	$context,r1
	mov	$CONTEXT,r2
	jsr	pc,mem_copy
	sub	$text,r0
	mov	r0,expanding+14.
	mov	$expanding,r0
	jmp	hkdf

/ label: write HPKE's version, the suite and a string.
/ in:    r0 -> room, r1 -> string
/ out:   r0 points past them, at a NUL
/ keeps: r3-r5
label:
	mov	r1,-(sp)
	mov	$suite,r1
	mov	$SUITE,r2
	jsr	pc,mem_copy
	mov	(sp)+,r1
	mov	$-1,r2
	jmp	str_append

.data
expanding:			/ for hkdf: result, secret, salt, info
	0;	0
	secret;	0
	xwing_secret;	KEY_SIZE
	text;	0
suite:	<HPKE-v1HPKE>; .byte 144, 172, 0, 1, 0, 3	/ the KEM, the KDF and the AEAD
psk_id:	<psk_id_hash\0>
info:	<info_hash>; <age-encryption.org/mlkem768x25519\0>
secret_label: <secret\0>
key_label: <key\0>
nonce_label: <base_nonce\0>
type:	<-\> mlkem768x25519 \0>
.even

.bss
key:	.=.+KEY_SIZE
nonce:	.=.+NONCE
text:	.=.+TEXT
secret:	.=.+SUITE+7		/ its label, with no pre-shared key after it
context: .=.+CONTEXT		/ the mode, which is 0, and two hashes
.even
