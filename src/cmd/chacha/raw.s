/ chacha -n nonce: the bare stream cipher.

.globl	raw_job

/ raw_job: do the job.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
raw_job:
	jsr	pc,get_nonce
	jsr	pc,get_rounds
	jsr	pc,get_counter
	mov	$600,r0
	mov	$ciphering,r1
	jsr	pc,open_filter
	mov	$workspace,r0
	mov	$cmd_key,r1
	mov	$nonce,r2
	jsr	pc,chacha_init
	tst	flag_c
	beq	1f
	mov	$workspace,r0
	mov	$number_value,r1
	jsr	pc,chacha_seek
	jcs	bad_counter

1:	mov	$out_write,r5		/ r5 -> the routine that writes
	tst	flag_x
	beq	2f
	mov	$hex_write,r5
2:	mov	$msg_text,r0
	mov	$SE_TEXT,r1
	jsr	pc,in_read
	mov	r0,r2
	mov	$workspace,r0
	mov	$msg_text,r1
	jsr	pc,chacha_xor
	mov	r0,r3			/ bytes for which there was no keystream
	mov	$msg_text,r0
	mov	r2,r1
	sub	r3,r1
	jsr	pc,(r5)
	tst	r3
	bne	3f
	cmp	r2,$SE_TEXT
	beq	2b
	jmp	out_close
3:	jsr	pc,out_flush
	jsr	r5,die_data; <the counter ran out; the rest needs another nonce\0>; .even

/ get_nonce: read -n.
/ in:    nothing
/ out:   r3 = the nonce's size
/ keeps: r4, r5
get_nonce:
	mov	flag_n,r0
	jsr	pc,str_length
	cmp	r0,$48.
	bhi	1f
	mov	$sizes,r1
	jsr	pc,str_find
	bcs	1f
	asr	r0
	mov	r0,r3
	mov	r0,r2
	mov	$nonce,r0
	mov	flag_n,r1
	jsr	pc,hex_decode
	bcs	1f
	rts	pc
1:	clr	r0
	jsr	r5,die_usage; <nonce must be 16, 24, 32 or 48 hex digits\0>; .even

/ get_rounds: read -r.
/ in:    nothing
/ out:   r4 = rounds
/ keeps: r3, r5
get_rounds:
	mov	$20.,r4
	mov	flag_r,r0
	beq	1f
	jsr	pc,number_parse
	bcs	2f
	mov	number_value+2,r0
	bis	number_value+4,r0
	bis	number_value+6,r0
	bne	2f
	mov	number_value,r4
	cmp	r4,$8.
	beq	1f
	cmp	r4,$12.
	beq	1f
	cmp	r4,$20.
	bne	2f
1:	rts	pc
2:	clr	r0
	jsr	r5,die_usage; <rounds must be 8, 12 or 20\0>; .even

/ get_counter: read -c.
/ in:    r3 = the nonce's size
/ out:   counter is set, if -c was given
/ keeps: r2-r5
get_counter:
	mov	flag_c,r0
	beq	2f
	cmp	r3,$16.
	bne	1f
	clr	r0
	jsr	r5,die_usage; <-c cannot be combined with a nonce of 32 digits, which includes one\0>; .even
1:	jsr	pc,number_parse
	bcs	bad_counter
2:	rts	pc

/ bad_counter: refuse -c.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
bad_counter:
	clr	r0
	jsr	r5,die_usage
	<bad counter; it is decimal or 0x hex, under 2^64, or 2^32 with a 24-digit nonce\0>; .even

.data
sizes:	.byte	16., 24., 32., 48., 0
ciphering: <ciphering\0>
.even

.bss
nonce:	.=.+24.
