/ From the input to the bytes that the key signs.

.globl	message_make, sig_record

ROOM = 1152.			/ nine of SHA-512's blocks; sign.s needs 1,100
LONGEST = 92.+256.

/ message_make: hash the input, and lay out what is signed.
/ in:    sig_record has the digest's size; flag_n -> the namespace
/ out:   sig_record has that too; r2-r4 are as ed25519_sign and ed25519_verify want them
/ keeps: nothing
message_make:
	mov	flag_v,progress_verbose
	mov	$hashing,progress_label
	jsr	pc,progress_end
	mov	$by_sha512,r5
	cmp	sig_record+SIG_DIGEST_SIZE,$64.
	beq	1f
	mov	$by_sha256,r5
1:	mov	$context,r0
	jsr	pc,*(r5)+
2:	mov	$workspace,r0
	mov	$ROOM,r1
	jsr	pc,in_read
	mov	r0,r2
	mov	$context,r0
	mov	$workspace,r1
	jsr	pc,*(r5)
	cmp	r2,$ROOM
	beq	2b
	mov	$context,r0
	mov	$workspace,r1
	jsr	pc,*2(r5)
	jsr	pc,progress_end

	mov	flag_n,r0
	mov	r0,sig_record+SIG_NAMESPACE
	jsr	pc,str_length
	mov	r0,sig_record+SIG_NAMESPACE_SIZE
	mov	$message,r0
	mov	$sig_record,r1
	mov	$workspace,r2
	jsr	pc,ssh_signed_data
	sub	$message,r0
	mov	r0,extent+2
	mov	$extent,r2
	mov	$workspace,r3
	mov	$progress_tick,r4
	rts	pc

.data
by_sha512: sha512_init; sha512_update; sha512_final
by_sha256: sha256_init; sha256_update; sha256_final
extent:	message; 0
hashing: <hashing\0>
.even

.comm	workspace,ROOM

.bss
sig_record: .=.+SIG_RECORD
context: .=.+SHA512_CTX
message: .=.+LONGEST
