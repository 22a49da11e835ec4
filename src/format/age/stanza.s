/ age's X25519 stanza: the file key, wrapped for one recipient.  ssh/stanza.s varies it.

.globl	stanza_wrap, stanza_unwrap, stanza_derive_public, stanza_file_key, stanza_share
.globl	stanza_recipient, stanza_body, stanza_native, stanza_choose, stanza_start
.globl	stanza_multiply, stanza_seal, stanza_open

FILE_KEY = 16.

/ stanza_native, stanza_choose: set the stanza's type, to X25519 or to any.
/ in:    for stanza_choose, r0 -> four words: its label and the label's length, the string
/        that comes before its share, and a tweak or 0
/ out:   stanza_start -> that string
/ keeps: r2-r5
stanza_native:
	mov	$native,r0
stanza_choose:
	mov	$label,r1
1:	mov	(r0)+,(r1)+
	cmp	r1,$tweak
	blos	1b
	rts	pc

/ stanza_wrap: make a stanza's share and body from stanza_file_key, for "stanza_recipient".
/ in:    r0 -> an ephemeral secret, 32 bytes
/ out:   carry set if the recipient is a point of low order
/ keeps: r2-r5
stanza_wrap:
	jsr	r5,save_regs
	mov	r0,r4
	mov	$stanza_recipient,r2
	jsr	pc,agree
	bcs	1f
	mov	$stanza_share,r0
	mov	r4,r1
	jsr	pc,stanza_derive_public
	jsr	pc,derive

/ stanza_seal: make a stanza's body from stanza_file_key.
/ in:    r1 -> the wrap key, r2 -> nonce
/ out:   carry clear
/ keeps: r4, r5
stanza_seal:
	jsr	pc,prepare
	mov	r1,r0
	mov	$stanza_file_key,r1
	jsr	pc,mem_copy
	mov	$workspace,r0
	mov	$stanza_body,r1
	jsr	pc,aead_seal
	br	2f

/ stanza_unwrap: try to get stanza_file_key from a stanza's share and body.
/ in:    r0 -> an identity, whose public key is in "stanza_recipient"
/ out:   carry set if it fails, with r0 = 1 for a share of low order, else 0
/ keeps: r2-r5
stanza_unwrap:
	jsr	r5,save_regs
	mov	r0,r4
	mov	$stanza_share,r2
	jsr	pc,agree
	mov	$1,r0
	bcs	1f
	jsr	pc,derive

/ stanza_open: try to get stanza_file_key from a stanza's body.
/ in:    as for stanza_seal
/ out:   carry set if it fails, with r0 = 0
/ keeps: r4, r5
stanza_open:
	jsr	pc,prepare
	jsr	pc,aead_open
	mov	$0,r0
	bcs	1f
	mov	$stanza_file_key,r0
	mov	$stanza_body,r1
	mov	$FILE_KEY,r2
	jsr	pc,mem_copy
2:	clc
1:	rts	pc

/ agree: compute the shared secret.
/ in:    r4 -> our secret, r2 -> the other side's public key
/ out:   carry set if it is all zeros
/ keeps: r4, r5
agree:
	mov	r4,r1
	jsr	pc,1f
	bcs	2f
	mov	tweak,r1
	beq	2f
	mov	$key,r2
1:	mov	$key,r0
	mov	$x25519,r3
	br	stanza_multiply
2:	rts	pc

/ stanza_derive_public: compute the public key of a secret one.
/ in:    r0 -> room for it, r1 -> the secret
/ out:   nothing; the workspace is spoilt
/ keeps: r2, r4, r5
stanza_derive_public:
	mov	$x25519_base,r3

/ stanza_multiply: run x25519 or a routine like it, and let the user see it.
/ in:    r0-r2 as for that, r3 -> the routine
/ out:   as for that
/ keeps: r2-r5
stanza_multiply:
	jsr	r5,save_regs
	mov	r3,r5
	mov	$workspace,r3
	mov	$progress_tick,r4
	jsr	pc,(r5)
	jmp	progress_tick_end

/ derive: make the wrap key from the shared secret.
/ in:    nothing
/ out:   r1 -> it, r2 -> nonce
/ keeps: r3-r5
derive:
	mov	$wrapping,r0
	jsr	pc,hkdf
	mov	$key,r1
	mov	$zeros,r2
	rts	pc

/ prepare: start the AEAD.
/ in:    r1 -> the wrap key, r2 -> nonce
/ out:   r0-r3 = the arguments with which to seal or open the body
/ keeps: r4, r5
prepare:
	mov	$workspace,r0
	mov	$12.,r3
	jsr	pc,aead_init
	mov	$workspace,r0
	mov	$stanza_body,r1
	mov	$FILE_KEY,r2
	mov	$sealing,r3
	rts	pc

.data
wrapping:			/ for hkdf: result, secret, salt, info
	key;	KEY_SIZE
	key;	KEY_SIZE
	stanza_share;	2*KEY_SIZE
label:	0;	0
stanza_start: 0
tweak:	0			/ -> a second scalar for the shared secret, or 0
native:	1f;	2f-1f;	2f;	0
1:	<age-encryption.org/v1/X25519>
2:	<-\> X25519 \0>
.even
sealing: 0; 0; stanza_body+FILE_KEY	/ no additional data, and the tag's place

.bss
stanza_file_key: .=.+FILE_KEY
stanza_share: .=.+KEY_SIZE		/ together, these two are the salt
stanza_recipient: .=.+KEY_SIZE
stanza_body: .=.+FILE_KEY+TAG_SIZE
key:	.=.+KEY_SIZE		/ the shared secret, and then the wrap key
zeros:	.=.+12.
