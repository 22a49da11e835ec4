/ The KEM MLKEM768-X25519, also called X-Wing.  An identity is a seed for a key of each kind.
/ A recipient, and likewise a share, is ML-KEM's and then X25519's.  The secret is a hash of
/ both of theirs, so it is safe while either is.

.globl	xwing_expand, xwing_public, xwing_encapsulate, xwing_decapsulate, xwing_hash
.globl	xwing_key, xwing_share, xwing_secret

LABEL = 6

/ xwing_expand: work out the keys of an identity.
/ in:    r0 -> identity
/ out:   xwing_key is ML-KEM's private key
/ keeps: r2-r5
xwing_expand:
	jsr	r5,save_regs
	mov	r0,r1
	mov	$seeds,r0
	mov	$KEY_SIZE,r2
	mov	$MLKEM_SEED+KEY_SIZE,r3
	mov	$SHAKE256,r4
	jsr	pc,digest
	mov	$xwing_key,r0
	mov	$seeds,r1
	jsr	pc,mlkem_keygen
	mov	$point,r0
	mov	$scalar,r1
	jmp	stanza_derive_public

/ xwing_public: after xwing_expand, put the recipient in place of the private key.
/ in:    nothing
/ out:   xwing_key is the recipient
/ keeps: r3-r5
xwing_public:
	mov	$xwing_key,r0
	mov	$xwing_key+MLKEM_PUBLIC_AT,r1
	mov	$MLKEM_PUBLIC,r2
	jsr	pc,mem_copy
	mov	$point,r1
	br	copy

/ xwing_encapsulate: make xwing_secret and xwing_share.
/ in:    r0 -> 64 random bytes; xwing_key is a recipient
/ out:   carry set if that is not a proper one
/ keeps: r4, r5
xwing_encapsulate:
	mov	r0,-(sp)
	mov	r0,r1
	add	$KEY_SIZE,r1
	mov	$scalar,r0
	jsr	pc,copy
	mov	$point,r0
	mov	$xwing_key+MLKEM_PUBLIC,r1
	jsr	pc,copy
	mov	$lattice,r0
	mov	$xwing_share,r1
	mov	$xwing_key,r2
	mov	(sp)+,r3
	jsr	pc,mlkem_encaps
	bcs	1f
	mov	$xwing_share+MLKEM_CIPHERTEXT,r0
	mov	$scalar,r1
	jsr	pc,stanza_derive_public
	mov	$point,r2
	br	combine
1:	rts	pc

/ xwing_decapsulate: after xwing_expand, get xwing_secret from xwing_share.
/ in:    nothing
/ out:   carry set if that has a point of low order
/ keeps: r4, r5
xwing_decapsulate:
	mov	$lattice,r0
	mov	$xwing_share,r1
	mov	$xwing_key,r2
	jsr	pc,mlkem_decaps
	mov	$xwing_share+MLKEM_CIPHERTEXT,r2

/ combine: add X25519's secret to ML-KEM's.
/ in:    r2 -> the other side's point
/ out:   carry set if it has low order
/ keeps: r4, r5
combine:
	mov	$curve,r0
	mov	$scalar,r1
	mov	$x25519,r3
	jsr	pc,stanza_multiply
	bcs	1b
	mov	$ephemeral,r0
	mov	$xwing_share+MLKEM_CIPHERTEXT,r1
	jsr	pc,copy
	mov	$label,r0
	mov	$wings,r1
	mov	$LABEL,r2
	jsr	pc,mem_copy
	mov	$xwing_secret,r0
	mov	$lattice,r1
	mov	$4*KEY_SIZE+LABEL,r2
	jsr	pc,xwing_hash
	clc
	rts	pc

/ copy: move 32 bytes.
/ in:    r0 -> destination, r1 -> source
/ out:   nothing
/ keeps: r3-r5
copy:
	mov	$KEY_SIZE,r2
	jmp	mem_copy

/ xwing_hash: SHA3-256.
/ in:    r0 -> room for the digest, r1 -> bytes, r2 = count
/ out:   nothing
/ keeps: r2-r5
xwing_hash:
	jsr	r5,save_regs
	mov	$KEY_SIZE,r3
	mov	$SHA3_256,r4

/ digest: the same, by any function of that family.
/ in:    r0-r2 as for xwing_hash, r3 = the digest's size, r4 = the function
/ out:   nothing
/ keeps: r3, r4
digest:
	mov	r0,-(sp)
	mov	r1,r5
	sub	$SHA3_CTX,sp
	mov	sp,r0
	mov	r4,r1
	jsr	pc,sha3_init
	mov	sp,r0
	mov	r5,r1
	jsr	pc,sha3_update
	mov	sp,r0
	mov	SHA3_CTX(sp),r1
	mov	r3,r2
	jsr	pc,sha3_final
	add	$SHA3_CTX+2,sp
	rts	pc

.data
wings:	.byte	134, '., '/, '/, '^, 134	/ 134 is a backslash

.bss
seeds:	.=.+MLKEM_SEED
scalar:	.=.+KEY_SIZE		/ the identity's, or an ephemeral one

lattice: .=.+KEY_SIZE		/ what is hashed: the two secrets,
curve:	.=.+KEY_SIZE
ephemeral: .=.+KEY_SIZE		/   the share's point
point:	.=.+KEY_SIZE		/   and the recipient's
label:	.=.+LABEL
xwing_secret: .=.+KEY_SIZE

/ key.s and stanza.s also keep text in these two, while they are idle.
xwing_key: .=.+MLKEM_PRIVATE
xwing_share: .=.+MLKEM_CIPHERTEXT+KEY_SIZE
