/ Why a request fails, in the same words under every system.  A program tells one
/ reason from another by its address.

.globl	explain
.globl	not_permitted, no_such_file, io_error, no_device, not_open, no_memory
.globl	no_permission, device_busy, already_exists, device_cannot, not_directory
.globl	is_directory, bad_argument, too_many_open, text_busy, too_large, no_space
.globl	read_only, broken_pipe, would_block, too_many_links, name_too_long
.globl	over_quota, odd_length

/ explain: the reason for one of a system's error numbers.
/ in:    r0 = number, r1 -> pairs of a number and a reason; then 0, and the
/        address of more or 0
/ out:   r0 -> reason
/ keeps: r3-r5
explain:
	mov	(r1)+,r2
	beq	1f
	tst	(r1)+
	cmp	r0,r2
	bne	explain
	mov	-(r1),r0
	rts	pc
1:	mov	(r1),r1
	bne	explain
	mov	r0,r1
	mov	$number,r0
	jsr	pc,decimal
	mov	$other,r0
	rts	pc

.data
not_permitted:	<operation not permitted\0>
no_such_file:	<no such file or directory\0>
io_error:	<i/o error\0>
no_device:	<no such device, or it is not ready\0>
not_open:	<not open for that\0>
no_memory:	<not enough memory\0>
no_permission:	<permission denied\0>
device_busy:	<device busy\0>
already_exists:	<already exists\0>
device_cannot:	<the device cannot do that\0>
not_directory:	<not a directory\0>
is_directory:	<is a directory\0>
bad_argument:	<invalid argument\0>
too_many_open:	<too many open files\0>
text_busy:	<text file busy\0>
too_large:	<file too large\0>
no_space:	<no space left on device\0>
read_only:	<read-only file system\0>
broken_pipe:	<broken pipe\0>
would_block:	<operation would block\0>
too_many_links:	<too many levels of symbolic links\0>
name_too_long:	<file name too long\0>
over_quota:	<disk quota exceeded\0>
odd_length:	<this device takes no odd length\0>
other:		<system error >
number:		<\0\0\0\0\0\0>
.even
