/ t-poly1305: for each record "key[32] count message", write the tag.

.globl	main

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$key,r0
	mov	$KEY_SIZE+2,r1
	jsr	pc,record_take
	mov	$message,r0
	mov	count,r1
	jsr	pc,record_take
	mov	$workspace,r0
	mov	$key,r1
	mov	$workspace+WORK_ROOM,r2
	jsr	pc,poly_init
	mov	$workspace,r0
	mov	$message,r1
	mov	count,r2
	jsr	pc,poly_update
	mov	$workspace,r0
	mov	$key,r1
	jsr	pc,poly_final
	mov	$key,r0
	mov	$TAG_SIZE,r1
	jsr	pc,record_give
	br	main

.comm	workspace,PO_SIZE

.bss
key:	.=.+KEY_SIZE
count:	.=.+2
message: .=.+8192.
