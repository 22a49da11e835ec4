/ Frames, as in line11(5): a mark, base64 and a line feed.  They hold nothing but
/ ciphertext and public keys, so all of this may branch on them.

.globl	frame_send, frame_read, frame_body, frame_grew, FRAME_ROOM
.globl	HELLO, WELCOME, WRONG_KEY, REQUEST, REPLY, AGAIN, QUIT

HELLO = '%
WELCOME = '=
WRONG_KEY = '!
REQUEST = ':
REPLY = ',
AGAIN = '?
QUIT = 'q			/ no mark, but the word, typed at the user's own terminal

DIGITS = 252.
CHATTER = 22.			/ fewer digits than this are no sealed message
DEL = 177
FRAME_ROOM = 190.		/ for a body

/ frame_send: send a frame.
/ in:    r0 = mark, r1 -> body, r2 = its length
/ out:   carry set if the line has hung up
/ keeps: r2-r5
frame_send:
	jsr	r5,save_regs
	movb	r0,workspace
	mov	$workspace+1,r0
	jsr	pc,base64_encode
	movb	$'\n,(r0)+
	mov	$workspace,r1
	mov	r0,r2
	sub	r1,r2
	jmp	line_write

/ frame_read: go through what has come from the line, to the end of a frame.  If
/ nothing has, read it once.
/ in:    r0 -> sys_read, or sys_read_soon
/ out:   r0 = a mark, QUIT, or 0 for no frame yet; r1 = the length of frame_body, or
/        -1 if it is damaged; carry set if the line has hung up.  frame_grew is
/        the first character of a line that has become longer, or 0
/ keeps: r2-r5
frame_read:
	jsr	r5,save_regs
	clr	frame_grew
	cmp	line_next,line_end
	bne	1f
	jsr	pc,line_fill
	bcs	5f
1:	mov	line_next,r2
	mov	line_end,r3
	mov	filled,r4		/ r4 -> the place for the next character
	mov	$!177,r5
	br	4f

1:	movb	(r2)+,r0
	bic	r5,r0
	cmp	r0,$100
	blo	other
	cmp	r0,$DEL
	beq	4f
store:	cmp	r4,$incoming+DIGITS+2	/ one too many marks it as too long
	beq	4f
	movb	r0,(r4)+
4:	cmp	r2,r3
	bne	1b
	mov	r2,line_next
	cmp	r4,filled
	beq	none
	mov	r4,filled
	movb	incoming,frame_grew
none:	clr	r0
5:	rts	pc

other:	cmp	r0,$40
	blo	1f
	cmp	r0,$'9
	bhi	2f
	cmp	r0,$',			/ a short way for the figures and "/"
	bhi	store
2:	jsr	pc,is_mark
	bcs	store
	mov	$incoming,r4
	br	store
1:	cmp	r0,$'\n
	beq	1f
	cmp	r0,$'\r
	bne	4b
1:	mov	r2,line_next
	mov	$incoming,filled
	sub	$incoming+1,r4		/ r4 = the digits
	bmi	none
	movb	incoming,r0
	jsr	pc,is_mark
	bcs	unmarked
	mov	r0,r5
	cmp	r0,$AGAIN
	beq	1f
	cmp	r0,$WRONG_KEY
	beq	1f
	cmp	r4,$CHATTER
	blo	none
1:	jsr	pc,decode
	mov	r5,r0
	clc
	rts	pc

unmarked:
	tst	line_own
	beq	none
	cmp	r4,$3
	bne	none
	cmp	incoming,$"qu
	bne	none
	cmp	incoming+2,$"it
	bne	none
	rts	pc

/ is_mark: ask whether a character is a mark.
/ in:    r0 = character
/ out:   carry set if it is not
/ keeps: r0, r2-r5
is_mark:
	mov	$marks,r1
	jmp	str_find

/ decode: turn the digits of the incoming frame into frame_body.
/ in:    r4 = their count
/ out:   r1 = the count of bytes, or -1
/ keeps: r5
decode:
	clr	r1
	tst	r4
	beq	3f
	cmp	r4,$DIGITS
	bhi	2f
	mov	r4,r3
	neg	r3
	bic	$!3,r3			/ r3 = digits that the last group lacks
	cmp	r3,$3
	beq	2f
	movb	$'A,incoming+1(r4)
	movb	$'A,incoming+2(r4)
	mov	r4,r2
	add	r3,r2
	asr	r2; asr r2
	mov	$frame_body,r0
	mov	$incoming+1,r1
	jsr	pc,base64_groups
	bcs	2f
	mov	r0,r1
	sub	$frame_body,r1
	sub	r3,r1
	rts	pc
2:	mov	$-1,r1
3:	rts	pc

.data
filled:	incoming
marks:	<%=!:,?\0>
.even

.comm	workspace,DIGITS+6		/ for the frame that is being sent

.bss
frame_grew: .=.+2
incoming: .=.+DIGITS+4
frame_body: .=.+FRAME_ROOM
