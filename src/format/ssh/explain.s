/ What is wrong with a key, and what to do about it.
/
/ The readers of keys fail alike: carry set, r0 -> the cause, and r1 -> more advice, or 0.
/ Those are for die_usage's r5 and err_hint.

.globl	ssh_explain, ssh_explain_type, ssh_damaged, ssh_fault, ssh_no_key, ssh_is_damaged
.globl	ssh_is_private, ssh_key_head, ssh_ed25519

/ ssh_explain_type: name a key's type, which is not Ed25519.
/ in:    r0 -> the type as SSH spells it
/ out:   a failure, as above
/ keeps: r2-r5
ssh_explain_type:
	jsr	pc,ssh_explain
	cmp	r0,$ssh_no_key
	bne	1f
	mov	$other,r0
	br	ssh_fault

/ ssh_explain: tell from its start what a text is.
/ in:    r0 -> text
/ out:   a failure; the cause is ssh_no_key if the text is nothing of SSH's, and
/        ssh_is_damaged if it begins as an Ed25519 public key does
/ keeps: r2-r5
ssh_explain:
	mov	$starts,r1
	jsr	pc,text_classify
	mov	causes(r0),r0
	br	ssh_fault

/ ssh_damaged, ssh_fault: fail, for damage or for any cause.
/ in:    for ssh_fault, r0 -> the cause
/ out:   a failure
/ keeps: r2-r5
ssh_damaged:
	mov	$ssh_is_damaged,r0
ssh_fault:
	clr	r1
	cmp	r0,$rsa
	blo	1f
	cmp	r0,$other
	bhi	1f
	mov	$advice,r1
1:	sec
	rts	pc

.data
causes:	ssh_no_key; ssh_is_damaged; ssh_is_private; putty; rfc4716
	rsa; ecdsa; dsa; security; certificate; pem

starts:	.byte	4;	<-----BEGIN OPENSSH\0>
	.byte	6;	<PuTTY-\0>
	.byte	8.;	<---- BEGIN SSH2\0>
	.byte	10.;	<ssh-rsa\0>
	.byte	10.;	<-----BEGIN RSA\0>
	.byte	12.;	<ecdsa-\0>
	.byte	12.;	<-----BEGIN EC\0>
	.byte	14.;	<ssh-dss\0>
	.byte	14.;	<-----BEGIN DSA\0>
	.byte	16.;	<sk-\0>
	.byte	18.;	<ssh-ed25519-\0>
	.byte	20.;	<-----BEGIN PR\0>	/ PRIVATE KEY,
	.byte	20.;	<-----BEGIN PU\0>	/   PUBLIC KEY
	.byte	20.;	<-----BEGIN ENC\0>
	.byte	2
ssh_ed25519:		<ssh-ed25519\0>
	.byte	0;	<\0>

/ These are followed by the advice.
rsa:	<an RSA key\0>
ecdsa:	<an ECDSA key\0>
dsa:	<a DSA key\0>
security: <a security key\0>
certificate: <a certificate\0>
pem:	<an RSA or other key in PEM form\0>
other:	<a key of another type\0>
advice:	<use an Ed25519 key, which sig11 -g makes\0>

putty:	<a PuTTY key; export it from PuTTYgen as an OpenSSH key\0>
rfc4716: <a PuTTY or RFC 4716 public key; convert it with ssh-keygen -i\0>
ssh_is_private: <a private key, not a public one; use its .pub file\0>
ssh_is_damaged: <the key is damaged or cut short; copy it again\0>
ssh_no_key: <not an SSH key\0>

/ What comes before a public key's 32 bytes: as a string, and from 4 bytes on, bare.
ssh_key_head:
	.byte	0, 0, 0, SSH_BARE_HEAD+KEY_SIZE
	.byte	0, 0, 0, 11.; <ssh-ed25519>
	.byte	0, 0, 0, KEY_SIZE
.even
