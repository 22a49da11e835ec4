include(`prim/util/for.m4')changecom(`/')dnl
/ Known answers.  The board must give them all before its first use.  After every
/ operation it must give that function's again, so that a part which has failed
/ since is found before the result goes anywhere.

.globl	board_do, board_chacha, board_poly0, board_poly1

/ board_do: one operation, checked.
/ in:    r0 -> context, r1 -> data, even; r2 = bytes, r3 -> the function's trial
/ out:   r1 points past the data
/ keeps: nothing
board_do:
	jsr	pc,board_take
	tst	board_proved
	bne	1f
	mov	r0,-(sp); mov r1,-(sp)
	jsr	pc,prove
	mov	(sp)+,r1; mov (sp)+,r0
1:	mov	r3,r5
	mov	(r5),r3
	jsr	pc,board_operate
	mov	r1,-(sp)
	jsr	pc,trial
	mov	(sp)+,r1
	jmp	board_leave

/ prove: every trial.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
prove:
	jsr	r5,save_regs
	jsr	pc,board_greet
	mov	$trials,r5
1:	jsr	pc,trial
	tst	(r5)
	bne	1b
	inc	board_proved
	rts	pc

define(`SET', `	mov	(r1)+,(r0)+
')dnl
define(`CHECK', `	cmp	(r4)+,(r1)+; bne 3f
')dnl

/ trial: ask a question, and end the program if the answer is wrong.
/ in:    r5 -> the trial
/ out:   r5 points past it
/ keeps: nothing
trial:
	mov	(r5)+,r3
	mov	(r5)+,r4
	mov	r4,r0
	mov	(r5)+,r1
	mov	(r5)+,r2
	mov	r2,-(sp)
1:
FOR(`SET', 1, 9, 1)dnl
	dec	r2
	bne	1b
	mov	(r5)+,r0
	mov	(r5)+,r1
	mov	(r5)+,r2
	jsr	pc,board_operate
	mov	(r5)+,r1
	mov	(sp)+,r2
2:
FOR(`CHECK', 1, 9, 1)dnl
	dec	r2
	bne	2b
	rts	pc
3:	jmp	board_wrong

.data

/ A trial is its function; where the words to watch are, what they are first set
/ to, and how many nines of them there are; the operation's context, data and
/ bytes; and what the words must become.
trials:
board_chacha:
	CP_CHACHA;	blocks; stripes; 4;	twenty; blocks; 128.;	enciphered
	CP_CHACHA;	blocks; zeros; 1;	twelve; blocks; 64.;	stream12
	CP_CHACHA;	blocks; zeros; 1;	eight; blocks; 64.;	stream8
board_poly1:
	CP_POLY1;	sum; zeros; 1;		factor; message; 32.;	midway
board_poly0:
	CP_POLY0;	sum; midway; 1;		factor; message+32.; 32.; final
	0

/ Two blocks, between which every bit of the counter changes.  A wrong counter spoils
/ every word, so four of the second block will do.  The answer is OpenSSL's.
twenty:	<expand 32-byte k>
	<a key that is only for the trial>
	177777; 077777; <and a nonce.>
	20.
define(`STRIPE', `	125252; 052525; 052525; 125252
')dnl
stripes:
FOR(`STRIPE', 1, 9, 1)dnl
enciphered:
	163470; 135506; 035076; 036171; 003555; 065542; 146744; 164077
	150672; 064341; 156333; 021677; 023545; 155012; 010203; 132751
	104535; 166463; 117760; 176711; 065767; 176325; 060137; 100575
	053422; 016246; 147462; 073156; 032427; 074706; 021761; 115207
	005357; 054641; 115714; 122624

/ draft-strombergson-chacha-test-vectors-01, TC1: a key and a nonce of zeros.
twelve:	<expand 32-byte k>
zeros:	.=.+48.
	12.
eight:	<expand 32-byte k>
	.=.+48.
	8.
stream12: 172233; 065232; 052407; 051771; 017601; 011316; 023137; 152603; 024404
stream8: 000076; 027757; 057611; 153100; 055577; 164270; 004437; 120645; 102054

/ RFC 8439, 2.5.2: r, and h after the second block is added, and at the end.
factor:	153205; 004276; 052524; 001555; 042174; 007122; 152500; 004006
sum:	.=.+18.
message: <Cryptographic Forum Research Group>
	1; .=.+28.
midway:	174563; 003411; 050333; 126521; 020362; 002710; 137245; 033776; 0
final:	001647; 033235; 041465; 144204; 066167; 177624; 133712; 106461; 2

.bss
blocks:	.=.+128.
