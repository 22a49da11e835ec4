/ t-ed25519: keys, signatures and their scalars.
/
/ A record is a word that chooses from the table below, 96 bytes of operands, and a
/ message after a word that counts it.  The answer is a word, 1 for a refusal, and
/ 96 bytes of result.  All but the scalars are at odd addresses.

.globl	main

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$choice,r0
	mov	$2,r1
	jsr	pc,record_take
	mov	$operands,r0
	mov	$96.,r1
	jsr	pc,record_take
	mov	$message+2,r0
	mov	$2,r1
	jsr	pc,record_take
	mov	$text,r0
	mov	message+2,r1
	jsr	pc,record_take
	mov	$failed,r0
	mov	$2+1+96.,r1
	jsr	pc,mem_wipe
	mov	$result,r0
	mov	$operands,r1
	mov	$message,r2
	mov	$tables,r3
	mov	$quietly,r4
	mov	choice,r5
	asl	r5
	jsr	pc,*routines(r5)
	mov	$failed,r0
	mov	$2,r1
	jsr	pc,record_give
	mov	$result,r0
	mov	$96.,r1
	jsr	pc,record_give
	br	main

/ Each of these does one kind of record.
/ in:    the registers, as for ed25519_sign
/ out:   failed and result
/ keeps: nothing
verify:					/ the signature and the key
	mov	r1,r0
	add	$64.,r1
	jsr	pc,ed25519_verify
	adc	failed
quietly:
	rts	pc
map:					/ the key
	jsr	pc,ed25519_to_x25519
	bcc	quietly
	inc	failed
	mov	$result,r0
	mov	$32.,r1
	jmp	mem_wipe
shorten:				/ k
	mov	$scalar_shorten,r4
	br	1f
reduce:					/ 64 bytes
	mov	$scalar_reduce,r4
	br	1f
muladd:					/ c, a and b
	mov	$scalar_muladd,r4
1:	mov	$scalars,r0
	mov	$96.,r2
	jsr	pc,mem_copy
	mov	$scalars,r0
	mov	$scalars+64.,r1
	jsr	pc,(r4)
	mov	$result,r0
	mov	$scalars,r1
	mov	$64.,r2
	jmp	mem_copy

.data
routines:
	ed25519_public; ed25519_sign; verify; map; reduce; muladd; shorten
	ed25519_sign_once
message: text; 0

.bss
tables:	.=.+FE_TABLES
choice:	.=.+2
scalars: .=.+96.
failed:	.=.+2
	.=.+1
result:	.=.+96.
operands: .=.+96.
text:	.=.+2048.
	.even
