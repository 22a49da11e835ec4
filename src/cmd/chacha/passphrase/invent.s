/ Making up a passphrase: 112 bits from the seed, as seven words that can be said.
/ Each is a proquint, such as "lusab": consonants of four bits and vowels of two.

.globl	invent

WORDS = 7
SIZE = [6*WORDS]-1		/ with the hyphens between them

/ invent: make a passphrase, and show it.  With no seed, end the program.
/ in:    nothing
/ out:   it is at the start of the workspace, and r2 = its length
/ keeps: r5
invent:
	mov	$key,r0
	mov	$label,r1
	jsr	pc,seed_need
	mov	$key,r3
	mov	$workspace,r4
1:	mov	(r3)+,r2
	jsr	pc,syllable
	jsr	pc,syllable
	jsr	r5,letter; 16.; consonants
	movb	$'-,(r4)+
	cmp	r3,$key+[2*WORDS]
	blo	1b
	movb	$'\n,-(r4)

	mov	$advice,r0
	mov	$advice_end-advice,r1
	jsr	pc,tty_tell
	mov	$workspace,r0
	mov	$SIZE+1,r1
	mov	$SIZE,r2
	jmp	tty_tell

/ syllable: spell six bits.
/ in, out and keeps: as for letter
syllable:
	jsr	r5,letter; 16.; consonants
	jsr	r5,letter; 4; vowels
	rts	pc

/ letter: spell some bits, as in: jsr r5,letter; 4; vowels
/ All the letters are read, so that no address tells which is taken.
/ in:    r2 = bits, from the top; r4 -> room
/ out:   r2 = those that are left, r4 points past the letter
/ keeps: r3, r5
letter:
	mov	(r5)+,r0
	mov	r0,-(sp)
	clr	r1			/ r1 = the letter's place
1:	asl	r2; rol r1
	asr	r0
	cmp	r0,$1
	bne	1b
	mov	(r5)+,r0
	clrb	(r4)
1:	clr	-(sp)
	neg	r1; sbc (sp)		/ all ones, unless this is the place
	com	r1			/ which counts r1 down
	movb	(r0)+,1(r4)
	bicb	(sp)+,1(r4)
	bisb	1(r4),(r4)
	dec	(sp)
	bne	1b
	tst	(sp)+
	inc	r4
	rts	r5

consonants: <bdfghjklmnprstvz>
vowels:	<aiou>
label:	<chacha1 a phrase>
advice:	<write this passphrase down; it is kept nowhere: >
advice_end:
	.even
