/ Lines for a person to read, with words in them that came from a file.

.globl	show_words, show_text, show_newline, show_escape, show_fingerprint, show_public

BLOB = SSH_BARE_HEAD+KEY_SIZE

/ show_public: write a public key's line.  Only a file gets a comment's 8-bit bytes as they are.
/ in:    r0 -> the key, r1 -> its comment
/ out:   nothing
/ keeps: r2-r5
show_public:
	jsr	r5,save_regs
	mov	r1,r3
	jsr	pc,spell
	mov	$text,r0
	jsr	pc,ssh_encode
	clrb	(r0)
	jsr	r5,show_words; <ssh-ed25519 \0>; .even
	mov	$text,r0
	jsr	pc,show_text
	tstb	(r3)
	beq	show_newline
	jsr	r5,show_words; < \0>; .even
	tst	out_terminal
	bne	1f
	inc	raw
1:	mov	r3,r0
	jsr	pc,show_text

/ show_newline: end the line.
/ in and out: nothing
/ keeps: r2-r5
show_newline:
	jsr	pc,out_place
	movb	$'\n,(r0)+
	jmp	out_placed

/ spell: lay out a public key with its type.
/ in:    r0 -> the key
/ out:   r1 -> the bytes, r2 = their count
/ keeps: r3-r5
spell:
	mov	r0,r1
	mov	$blob,r0
	jsr	pc,ssh_put_bare_key
	mov	$blob,r1
	mov	$BLOB,r2
	rts	pc

/ show_fingerprint: spell a public key's fingerprint.
/ in:    r0 -> the key
/ out:   r0 -> a string, until the next call of this or of show_public
/ keeps: r2-r5
show_fingerprint:
	jsr	r5,save_regs
	mov	r0,r3
	mov	$context,r0
	jsr	pc,sha256_init
	mov	r3,r0
	jsr	pc,spell
	mov	$context,r0
	jsr	pc,sha256_update
	mov	$context,r0
	mov	$blob,r1
	jsr	pc,sha256_final
	mov	$text,r0
	mov	$prefix,r1
	mov	$7,r2
	jsr	pc,mem_copy
	mov	$blob,r1
	mov	$32.,r2
	jsr	pc,ssh_encode
	clrb	-(r0)			/ it has no "="
	mov	$text,r0
	rts	pc

/ show_words: write our own, as in: jsr r5,show_words; <words\0>; .even
/ keeps: r2-r5
show_words:
	mov	r5,r0
	jsr	pc,show_text
1:	tstb	(r5)+
	bne	1b
	inc	r5
	bic	$1,r5
	rts	r5

/ show_text: write a string, by show_escape.
/ in:    r0 -> it
/ out:   nothing
/ keeps: r2-r5
show_text:
	jsr	r5,save_regs
	mov	r0,r2
1:	movb	(r2)+,r1
	beq	2f
	jsr	pc,out_place
	jsr	pc,show_escape
	jsr	pc,out_placed
	br	1b

/ show_escape: copy a byte; or if a terminal might act on it, spell it in octal as OpenSSH does.
/ in:    r0 -> room for 4 bytes, r1 = the byte, with its sign; raw = 0 unless one with
/        the eighth bit is to be copied too
/ out:   r0 points past them
/ keeps: r2-r5
show_escape:
	cmp	r1,$177
	beq	3f
	cmp	r1,$40
	bge	1f
	cmp	r1,$'\t
	beq	1f
	tst	r1
	bpl	3f
	tst	raw
	beq	3f
1:	movb	r1,(r0)+
2:	rts	pc
3:	movb	$'\\,(r0)+
	bic	$!377,r1
	swab	r1
	clc
	ror	r1			/ nine bits, at the top
	jsr	pc,4f
	jsr	pc,4f
4:	movb	$'0\>3,(r0)
	asl	r1; rolb (r0)
	asl	r1; rolb (r0)
	asl	r1; rolb (r0)+
	rts	pc

.data
prefix:	<SHA256:>
.even

.bss
raw: .=.+2
context: .=.+SHA256_CTX
blob:	.=.+BLOB+1
text:	.=.+70.
