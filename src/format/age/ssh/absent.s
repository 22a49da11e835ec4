/ Stands in for the rest of this folder, in a form that has no room for SSH keys.

.globl	sshkey_add, sshkey_write, sshstanza_public, sshstanza_unwrap, sshstanza_hint

/ sshkey_add: refuse a text if any word of it begins as something of SSH's does.
/ in:    r4 -> text, a string
/ out:   carry set
/ keeps: r2-r5
sshkey_add:
	jsr	r5,save_regs
1:	mov	r4,r0
	mov	$starts,r1
	jsr	pc,text_classify
	beq	2f
	mov	$sshstanza_hint,r5
	jmp	keyfile_bad
2:	movb	(r4)+,r0
	cmp	r0,$40
	beq	1b
	tst	r0
	bne	2b

/ These are never called, since the list holds no SSH key.
sshkey_write:
sshstanza_public:
sshstanza_unwrap:
	sec
	rts	pc

.data
starts:	.byte	1;	<ssh-\0>
	.byte	1;	<ecdsa-\0>
	.byte	1;	<sk-\0>
	.byte	1;	<PuTTY-\0>
	.byte	1;	<----\0>
	.byte	0;	<\0>
sshstanza_hint: <SSH keys need age11-ssh, which a floppy lacks, or 2.11BSD's age11\0>
.even
