/ The sealed stream, for C; see chacha(3) and entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_chacha_seal_init, _chacha_seal, _chacha_open_init, _chacha_open

STACK = 200.			/ beside the core's
LIVE = SE_SIZE			/ after our context: 1 until the last message
TEXT = 2			/ in a struct chacha_message

/ chacha_seal_init(context, key, header, start)
_chacha_seal_init:
	mov	$CHACHA_STACK+STACK,r0; jsr r5,c_enter
	mov	r3,r0
	mov	$sealed_magic,r1
	mov	$SE_MAGIC,r2
	jsr	pc,mem_copy
	mov	4(r5),r1
	mov	$SE_HEADER,r2
	jsr	pc,mem_copy
	br	1f

/ chacha_open_init(context, key, start)
_chacha_open_init:
	mov	$CHACHA_STACK+STACK,r0; jsr r5,c_enter
	clr	LIVE(r0)
	mov	r2,r3
	mov	r2,r0
	jsr	pc,sealed_version
	bcs	refused
	tst	r0
	beq	1f
	mov	$-2,r0
	rts	pc
1:	mov	(r5)+,r0
	mov	$1,LIVE(r0)
	mov	(r5),r1
	mov	r3,r2
	add	$SE_MAGIC,r2
	jsr	pc,sealed_init
	clr	r0
	rts	pc

/ chacha_seal(context, message, count)
_chacha_seal:
	mov	$CHACHA_STACK+STACK,r0; jsr r5,c_enter
	jsr	pc,ready
	bcs	refused
	jsr	pc,sealed_push
	jsr	pc,done
	add	$SE_EXTRA,r0
	rts	pc

/ chacha_open(context, message, count)
_chacha_open:
	mov	$CHACHA_STACK+STACK,r0; jsr r5,c_enter
	sub	$SE_EXTRA,r2
	jsr	pc,ready
	bcs	refused
	jsr	pc,sealed_pull
	bcc	done
refused:
	mov	$-1,r0
	rts	pc

/ done: after the last message, wipe the context, which also ends its life.
/ in:    r5 -> the arguments, r2 = the text's count
/ out:   r0 = that count
/ keeps: r2-r5
done:
	cmp	r2,$SE_TEXT
	beq	1f
	mov	(r5),r0
	mov	$LIVE+2,r1
	jsr	pc,mem_wipe
1:	mov	r2,r0
	rts	pc

/ ready: check that there can be such a message.
/ in:    r0 -> context, r1 -> message, r2 = the text's count
/ out:   r1 -> text; carry set if not
/ keeps: r0, r2-r5
ready:
	add	$TEXT,r1
	cmp	LIVE(r0),$1
	blo	1f
	cmp	$SE_TEXT,r2
1:	rts	pc
