/ A key file, for the commands and the library.

.globl	key_read

/ key_read: read a key from a file.
/ in:    r0 -> name, r1 -> room for the key, r2 -> KEY_WORK bytes to work in, even
/ out:   r1 = 0 unless it is marked for sealing; on failure carry set, r0 -> cause, and
/        r1 = EX_IO if that is the system's, or EX_USAGE
/ keeps: r2-r5
key_read:
	jsr	r5,save_regs
	mov	r1,r5
	mov	r2,r4
	mov	r2,r1
	jsr	pc,secret_read
	bcs	1f
	mov	r0,r2
	mov	r5,r0
	mov	r4,r1
	jsr	pc,key_parse
	bcc	1f
	mov	$EX_USAGE,r1
1:	rts	pc
