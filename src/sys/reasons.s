/ Why a request fails, in the same words under every system.  A program tells one
/ reason from another by its address.

.globl	err_explain
.globl	err_not_permitted, err_no_such_file, err_io, err_no_device, err_not_open
.globl	err_no_memory
.globl	err_no_permission, err_device_busy, err_exists, err_device_cannot, err_not_directory
.globl	err_is_directory, err_bad_argument, err_too_many_open, err_text_busy
.globl	err_too_large, err_no_space
.globl	err_read_only, err_broken_pipe, err_would_block, err_too_many_links
.globl	err_name_too_long
.globl	err_over_quota, err_odd_length

/ err_explain: the reason for one of a system's error numbers.
/ in:    r0 = number, r1 -> pairs of a number and a reason; then 0, and the
/        address of more or 0
/ out:   r0 -> reason
/ keeps: r3-r5
err_explain:
	mov	(r1)+,r2
	beq	1f
	tst	(r1)+
	cmp	r0,r2
	bne	err_explain
	mov	-(r1),r0
	rts	pc
1:	mov	(r1),r1
	bne	err_explain
	mov	r0,r1
	mov	$number,r0
	jsr	pc,str_decimal
	mov	$other,r0
	rts	pc

.data
err_not_permitted: <operation not permitted\0>
err_no_such_file: <no such file or directory\0>
err_io:	<i/o error\0>
err_no_device: <no such device, or it is not ready\0>
err_not_open: <not open for that\0>
err_no_memory: <not enough memory\0>
err_no_permission: <permission denied\0>
err_device_busy: <device busy\0>
err_exists: <already exists\0>
err_device_cannot: <the device cannot do that\0>
err_not_directory: <not a directory\0>
err_is_directory: <is a directory\0>
err_bad_argument: <invalid argument\0>
err_too_many_open: <too many open files\0>
err_text_busy: <text file busy\0>
err_too_large: <file too large\0>
err_no_space: <no space left on device\0>
err_read_only: <read-only file system\0>
err_broken_pipe: <broken pipe\0>
err_would_block: <operation would block\0>
err_too_many_links: <too many levels of symbolic links\0>
err_name_too_long: <file name too long\0>
err_over_quota: <disk quota exceeded\0>
err_odd_length: <this device takes no odd length\0>
other:		<system error >
number:		<\0\0\0\0\0\0>
.even
