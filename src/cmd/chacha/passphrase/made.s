/ Made passphrases: 112 bits from the seed, as seven groups that can be said, and an
/ eighth that checks them.  Each is a proquint, such as "lusab": consonants of four
/ bits and vowels of two.  Only the verdict of phrase_recognize is branched on.

.globl	phrase_generate, phrase_recognize

GROUP = 5			/ letters
CHECKED = [7*[GROUP+1]]-1	/ the seven, with their hyphens
SIZE = CHECKED+1+GROUP
LETTERS = 8.*GROUP

LENGTH_SLIPS = 2		/ what still looks like a made passphrase
LETTER_SLIPS = 3

PRINTED = PHRASE_ROOM		/ places in the workspace
TYPED = PRINTED+SIZE+3
CONTEXT = TYPED+LETTERS+2

/ phrase_generate: make a passphrase, and show it.
/ in:    nothing
/ out:   it is at the start of the workspace, and r2 = its length
/ keeps: r5
phrase_generate:
	mov	$cmd_key,r0
	mov	$label,r1
	jsr	pc,seed_need
	mov	$cmd_key,r3
	mov	$workspace+PRINTED,r4
1:	mov	(r3)+,r2
	jsr	pc,spell
	cmp	r3,$cmd_key+14.
	blo	1b
	jsr	pc,add_check
	movb	$'\n,-(r4)
	mov	$advice,r0
	mov	$advice_end-advice,r1
	jsr	pc,tty_tell
	mov	$workspace+PRINTED,r0
	mov	$SIZE+1,r1
	jsr	pc,tty_tell
adopt:	mov	$workspace,r0
	mov	$workspace+PRINTED,r1
	mov	$SIZE,r2
	jmp	mem_copy

/ phrase_recognize: see whether a made passphrase has been typed, in either case and with any
/ blanks or hyphens.  If so, its printed form takes its place.
/ in:    r2 = the length of what is at the start of the workspace
/ out:   r0 = 1 if it is one, -1 if it is nearly, or 0, and N set by that; r2 = the length
/ keeps: r3-r5
phrase_recognize:
	jsr	pc,judge
	tst	r0
	ble	1f
	jsr	pc,adopt
	mov	$1,r0
1:	rts	pc

/ judge: the verdict of phrase_recognize, with the printed form left at PRINTED.
/ in:    as for phrase_recognize
/ out:   r0, likewise
/ keeps: r2-r5
judge:
	jsr	r5,save_regs
	mov	$-LETTERS,-(sp)		/ letters too many,
	clr	-(sp)			/   and those that no group has
	mov	$workspace,r5
	br	3f
1:	movb	(r5)+,r0
	mov	$separators,r1
	jsr	pc,set_contains
	bis	$40,r0
	movb	r0,workspace+TYPED+LETTERS
	mov	$workspace+TYPED,r1
2:	movb	(r1),r4			/ the letters move up, if this is one
	movb	1(r1),r0
	sub	r4,r0
	bic	r3,r0
	add	r4,r0
	movb	r0,(r1)+
	cmp	r1,$workspace+TYPED+LETTERS
	blo	2b
	mov	r3,r4
	inc	r4
	add	r4,2(sp)
	movb	(r1),r0
	mov	$alphabet,r1
	jsr	pc,set_contains
	bic	r3,r4
	add	r4,(sp)
3:	dec	r2
	bpl	1b

	mov	2(sp),-(sp)		/ not 0 if anything is amiss
	mov	$workspace+TYPED,r5
	mov	$workspace+PRINTED,r4
1:	mov	$GROUP,r2
2:	movb	(r5)+,r0
	movb	r0,(r4)+
	mov	$consonants,r1
	bit	$1,r2
	bne	3f
	mov	$vowels,r1
3:	jsr	pc,set_contains
	com	r3
	bis	r3,(sp)
	dec	r2
	bne	2b
	movb	$'-,(r4)+
	cmp	r4,$workspace+PRINTED+CHECKED
	blo	1b
	jsr	pc,add_check
	mov	r5,r0
	mov	$workspace+PRINTED+CHECKED+1,r1
	mov	$GROUP,r2
	jsr	pc,mem_differ
	rol	r3			/ which was 0
	bis	(sp)+,r3

	mov	$-1,r0
	cmp	$LETTER_SLIPS,(sp)+; adc r0
	add	$LENGTH_SLIPS,(sp)
	cmp	$2*LENGTH_SLIPS,(sp)+; adc r0
	tst	r3
	bne	1f
	mov	$1,r0
	rts	pc
1:	asl	r0; mov $0,r0; sbc r0
	rts	pc

/ add_check: spell the eighth group.
/ in:    r4 points past the seven, and a hyphen
/ out:   as for spell; r3 = 0
/ keeps: r5
add_check:
	mov	$workspace+CONTEXT,r3
	mov	r3,r0
	jsr	pc,sha256_init
	mov	r3,r0
	mov	$workspace+PRINTED,r1
	mov	$CHECKED,r2
	jsr	pc,sha256_update
	mov	r3,r0
	mov	$cmd_key,r1
	jsr	pc,sha256_final
	clr	r3
	mov	cmd_key,r2
	swab	r2

/ spell: write a group, and a hyphen.
/ in, out and keeps: as for letter
spell:
	jsr	pc,syllable
	jsr	pc,syllable
	jsr	r5,letter; 16.; consonants
	movb	$'-,(r4)+
	rts	pc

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

alphabet: <aiou>
consonants: <bdfghjklmnprstvz\0>
vowels:	<aiou\0>
separators: < \t-\0>
label:	<chacha1 a phrase>
advice:	<write this passphrase down; it is kept nowhere:\n>
advice_end:
	.even
