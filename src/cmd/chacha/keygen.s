/ chacha -g: make a key.

.globl	chacha_keygen

/ chacha_keygen: write a new key file, marked for sealing.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
chacha_keygen:
	mov	flag_g,r0
	jsr	pc,out_vacant
	mov	$cmd_key,r0
	mov	$label,r1
	jsr	pc,seed_need
	jsr	pc,out_create
	mov	$cmd_key,r0
	mov	$KEY_SIZE,r1
	jsr	pc,hex_write
	mov	$key_mark,r0
	mov	$KEY_MARK,r1
	jsr	pc,out_write
	jmp	out_close

.data
label:	<chacha1 new key.>
