changecom(`/')dnl
/ chacha -t: known answers, to show that this machine runs this build right.
/
/ A test is a routine, a number for it, a name, and some bytes after their count: a
/ key, the other inputs, and the answer, which the routine works out again.

.globl	selftest_job

/ selftest_job: do the job, with a line for each test.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
selftest_job:
	mov	$tests,r5
1:	mov	(r5)+,r3
	mov	(r5)+,r4
	mov	r5,-(sp)		/ the name
2:	tstb	(r5)+
	bne	2b
	inc	r5
	bic	$1,r5
	mov	(r5)+,r0
	mov	r5,r1
	add	r0,r5
	mov	r1,r2
	add	$KEY_SIZE,r2
	mov	$workspace,r0
	jsr	pc,(r3)
	mov	$msg_text,r0
	mov	r5,r1
	sub	r2,r1
	jsr	pc,mem_differ
	mov	(sp),r0
	bcs	2f
	jsr	pc,str_length
	mov	r0,r1
	mov	(sp)+,r0
	jsr	pc,out_write
	mov	$ok,r0
	mov	$4,r1
	jsr	pc,out_write
	inc	r5
	bic	$1,r5
	tst	(r5)
	bne	1b
	jmp	out_close
2:	mov	$wrong,r1
	mov	$EX_REFUSED,r2
	jmp	die_with

/ stream, subkey, mac, message: the kinds of test.
/ in:    r0 -> context, r1 -> key, r2 -> the other inputs, r4 = the number
/ out:   the answer is at text, and r2 = its size
/ keeps: r5
stream:
	mov	$8.,r3
	jsr	pc,chacha_init
	mov	$32.,r2
	mov	$msg_text,r0
	mov	r2,r1
	jsr	pc,mem_wipe
	mov	$workspace,r0
	mov	$msg_text,r1
	jmp	chacha_xor

subkey:
	mov	$msg_text,r3
	jsr	pc,hchacha
	mov	$KEY_SIZE,r2
	rts	pc

mac:
	mov	r2,r3
	mov	$SE_TEXT,r0		/ with the large tables; message has the small
	jsr	pc,polyroom_get
	mov	r0,r2
	mov	$workspace,r0
	jsr	pc,poly_init
	mov	$workspace,r0
	mov	r3,r1
	mov	r4,r2
	jsr	pc,poly_update
	mov	$workspace,r0
	mov	$msg_text,r1
	mov	$TAG_SIZE,r2
	jmp	poly_final

message:
	jsr	pc,sealed_init
	mov	$msg_text+1,r0
	mov	r2,r1
	add	$SE_HEADER,r1
	mov	r4,r2
	jsr	pc,mem_copy
	mov	$workspace,r0
	mov	$msg_text+1,r1
	jsr	pc,sealed_push
	add	$SE_EXTRA,r2
	rts	pc

dnl HEX(digits) is the bytes that they spell.
define(`DIGIT', `index(`0123456789abcdef', substr($1, $2, 1)).')dnl
define(`HEX', `.byte	DIGIT($1, 0)*16.+DIGIT($1, 1)ifelse(len($1), 2, , `
	HEX(substr($1, 2))')')dnl

.data
ok:	< ok\n>
wrong:	<wrong answer; do not trust this program on this machine\0>
.even

tests:

/ draft-strombergson-chacha-test-vectors-01, TC8: key, nonce, keystream.
	stream; 20.; <chacha20\0>; .even; 2f-1f
1:	HEX(c46ec1b18ce8a878725a37e780dfb7351f68ed2e194c79fbc6aebee1a667975d)
	HEX(1ada31d5cf688221)
	HEX(f63a89b75c2271f9368816542ba52f06ed49241792302b00b5e8f80ae9a473af)
2:	.even
	stream; 12.; <chacha12\0>; .even; 2f-1f
1:	HEX(c46ec1b18ce8a878725a37e780dfb7351f68ed2e194c79fbc6aebee1a667975d)
	HEX(1ada31d5cf688221)
	HEX(1482072784bc6d06b4e73bdc118bc0103c7976786ca918e06986aa251f7e9cc1)
2:	.even
	stream; 8.; <chacha8\0>; .even; 2f-1f
1:	HEX(c46ec1b18ce8a878725a37e780dfb7351f68ed2e194c79fbc6aebee1a667975d)
	HEX(1ada31d5cf688221)
	HEX(838751b42d8ddd8a3d77f48825a2ba752cf4047cb308a5978ef274973be374c9)
2:	.even

/ draft-irtf-cfrg-xchacha-03, 2.2.1: key, input, output.
	subkey; 20.; <hchacha20\0>; .even; 2f-1f
1:	HEX(000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f)
	HEX(000000090000004a0000000031415927)
	HEX(82413b4227b27bfed30e42508a877d73a0f9e4d58a74a853c12ec41326d3ecdc)
2:	.even

/ RFC 8439, 2.5.2: key, message, tag.
	mac; 34.; <poly1305\0>; .even; 2f-1f
1:	HEX(85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b)
	HEX(43727970746f6772617068696320466f72756d2052657365617263682047726f)
	HEX(7570)
	HEX(a8061dc1305136c6c22b8baf0c0127a9)
2:	.even

/ Made by libsodium: key, header, text, and that text as a last message.
	message; 6; <sealed\0>; .even; 2f-1f
1:	HEX(000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f)
	HEX(64ad6263c64760adbdd756f71443cfabe4569d411653fbdf)
	HEX(5044502d3131)
	HEX(98bdcc61e24de0bee456361b6a668ee3b24303d1591320)
2:	.even
	0
