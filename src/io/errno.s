/ The system's reasons, in words.

.globl	reason

/ reason: the words for an error number.
/ in:    r0 = errno
/ out:   r0 -> string
/ keeps: r2-r5
reason:
	mov	$reasons,r1
1:	cmpb	(r1)+,r0
	beq	3f
2:	tstb	(r1)+
	bne	2b
	tstb	(r1)
	bne	1b
	mov	r2,-(sp)
	mov	r0,r1
	clr	r2
	mov	$number,r0
	jsr	pc,decimal
	mov	(sp)+,r2
	mov	$other,r1
3:	mov	r1,r0
	rts	pc

.data
reasons:
	.byte	1;		<operation not permitted\0>
	.byte	ENOENT;		<no such file or directory\0>
	.byte	5;		<i/o error\0>
	.byte	6;		<no such device, or it is not ready\0>
	.byte	9.;		<not open for that\0>
	.byte	ENOMEM;		<not enough memory\0>
	.byte	13.;		<permission denied\0>
	.byte	16.;		<device busy\0>
	.byte	EEXIST;		<already exists\0>
	.byte	19.;		<the device cannot do that\0>
	.byte	20.;		<not a directory\0>
	.byte	EISDIR;		<is a directory\0>
	.byte	EINVAL;		<invalid argument\0>
	.byte	23.;		<too many open files\0>
	.byte	24.;		<too many open files\0>
	.byte	26.;		<text file busy\0>
	.byte	27.;		<file too large\0>
	.byte	ENOSPC;		<no space left on device\0>
	.byte	30.;		<read-only file system\0>
	.byte	32.;		<broken pipe\0>
	.byte	35.;		<operation would block\0>
	.byte	ELOOP;		<too many levels of symbolic links\0>
	.byte	ENAMETOOLONG;	<file name too long\0>
	.byte	69.;		<disk quota exceeded\0>
	.byte	0
other:	<system error >
number:	<\0\0\0\0\0\0>
.even
