/ age's ssh-ed25519 stanza:
/
/	-> ssh-ed25519 tag share
/	body
/
/ It is the X25519 stanza for the key's point on the Montgomery curve, under another label.
/ The shared secret is multiplied again, by a tweak.  That and the tag come from the public key.

.globl	sshstanza_public, sshstanza_unwrap, sshstanza_hint, sshstanza_blob

TAG_BYTES = 4
BLOB = SSH_BARE_HEAD+KEY_SIZE

/ sshstanza_public: keys_public, for an SSH key.  A bad one ends the program.
/ in:    r4 -> key
/ out:   as for keys_public
/ keeps: r2-r5
sshstanza_public:
	jsr	r5,save_regs
	jsr	pc,choose
	jsr	pc,convert
	cmp	-2(r4),$KEYS_SSH_SECRET
	beq	check
	rts	pc

/ sshstanza_unwrap: try an identity on each stanza that has its tag.
/ in:    r4 -> identity
/ out:   carry set unless one gives stanza_file_key
/ keeps: r2-r5
sshstanza_unwrap:
	jsr	r5,save_regs
	jsr	pc,choose
	jsr	pc,header_rewind
1:	mov	$HEADER_TAGGED,r0
	mov	$tag,r1
	jsr	pc,header_stanza
	bcs	2f
	jsr	pc,convert
	mov	r4,r0
	jsr	pc,stanza_unwrap
	bcc	2f
	jsr	pc,check
	br	1b
2:	rts	pc

/ check: end the program unless an identity's secret belongs to its public key.
/ in:    r4 -> identity, whose public key is in "stanza_recipient"
/ out:   nothing
/ keeps: r4, r5
check:
	mov	$digest,r0
	mov	r4,r1
	jsr	pc,stanza_derive_public
	mov	$digest,r0
	mov	$stanza_recipient,r1
	mov	$KEY_SIZE,r2
	jsr	pc,mem_differ
	bcc	2b
	clr	r0
	jsr	r5,die_usage; <an SSH identity is damaged: its two halves do not match\0>; .even

/ convert: put the chosen key's point in "stanza_recipient", or end the program.
/ in:    nothing
/ out:   nothing
/ keeps: r2, r4, r5
convert:
	mov	$stanza_recipient,r0
	mov	$sshstanza_blob+SSH_BARE_HEAD,r1
	mov	$ed25519_to_x25519,r3
	jsr	pc,stanza_multiply
	bcc	2b
	clr	r0
	jsr	r5,die_usage; <an SSH key is damaged: it is no proper point of the curve\0>; .even

/ choose: make the stanza of this type, with a key's tag and tweak.
/ in:    r4 -> key
/ out:   sshstanza_blob is its public key, as SSH encodes it
/ keeps: r3-r5
choose:
	mov	$sshstanza_blob,r0
	mov	$ssh_key_head+4,r1
	mov	$SSH_BARE_HEAD,r2
	jsr	pc,mem_copy
	mov	r4,r1
	cmp	-2(r4),$KEYS_SSH_SECRET
	bne	1f
	add	$KEYS_ENTRY,r1
1:	mov	$KEY_SIZE,r2
	jsr	pc,mem_copy

	sub	$SHA256_CTX,sp
	mov	sp,r0
	jsr	pc,sha256_init
	mov	sp,r0
	mov	$sshstanza_blob,r1
	mov	$BLOB,r2
	jsr	pc,sha256_update
	mov	sp,r0
	mov	$digest,r1
	jsr	pc,sha256_final
	add	$SHA256_CTX,sp
	mov	$tag,r0
	mov	$digest,r1
	mov	$TAG_BYTES,r2
	jsr	pc,base64_encode
	movb	$40,(r0)+
	clrb	(r0)

	mov	$tweaking,r0
	jsr	pc,hkdf
	mov	$type,r0
	jmp	stanza_choose

.data
tweaking:			/ for hkdf: result, secret, salt, info
	tweak;	KEY_SIZE
	0;	0
	sshstanza_blob;	BLOB
type:	1f;	2f-1f		/ and for stanza_choose
	2f
	tweak
1:	<age-encryption.org/v1/ssh-ed25519>
2:	<-\> ssh-ed25519 >
tag:	<AAAAAA \0>
sshstanza_hint: <for its SSH recipients, -i takes the private key's file\0>
.even

.bss
tweak:	.=.+KEY_SIZE
digest:	.=.+KEY_SIZE
sshstanza_blob: .=.+BLOB+1
