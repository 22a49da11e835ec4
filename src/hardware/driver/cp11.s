/ The CP11's registers: one operation, and what is done if it goes wrong.
/
/ This folder is a driver, for programs that run on the pack: their addresses are
/ the bus's own, and the vectors are theirs to borrow.  core.s and multiplier.s
/ stand in for the software, and trials.m4 checks the board's work for them.
/ The registers are only ever moved to or from r0-r5, which is what the host's
/ simulation of the board looks for.
/
/	the board		when
/	does not answer		a register timed out, or CPID is wrong
/	hangs			CPBC stood still for 1,024 polls
/	reports an error	ERR was set
/	gave a wrong answer	a known answer or the final address was wrong
/
/ The board is then erased, as it is after ^C.

.globl	board_take, board_leave, board_greet, board_operate, board_wrong
.globl	board_proved, CP_CHACHA, CP_POLY0, CP_POLY1

CPCS = CP11			/ control and status
CPCA = CP11+2			/ the context's address
CPBA = CP11+4			/ the data's address, which steps
CPBC = CP11+6			/ bytes to go

CP_ERASE = 1			/ in CPCS: each function, with GO
CP_CHACHA = 3
CP_POLY0 = 5
CP_POLY1 = 7

TIMEOUT = 4			/ the vector of a bus time-out
MAX_POLLS = 1024.		/ polls, for a block that takes about ten

/ board_take: until board_leave, a time-out is the board's fault, and exit_clean
/ stops the board before it wipes memory.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
board_take:
	mov	*$TIMEOUT,vector
	mov	exit_tty_hook,farewell
	mov	$abandon,exit_tty_hook
	mov	$silent,*$TIMEOUT
	rts	pc

/ abandon: for exit_clean, after an interrupt.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
abandon:
	mov	farewell,-(sp)		/ and return to that

/ erase: stop the board and have it forget, if it will listen; then leave it.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
erase:
	mov	sp,r1
	mov	$1f,*$TIMEOUT
	mov	$CP_ERASE,r0
	mov	r0,*$CPCS
1:	mov	r1,sp

/ board_leave: undo board_take.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
board_leave:
	mov	vector,*$TIMEOUT
	mov	farewell,exit_tty_hook
	rts	pc

/ board_greet: see that the device is a CP11, and end whatever it was left doing.
/ in:    nothing
/ out:   nothing
/ keeps: r4, r5
board_greet:
	tst	condemned		/ line11, on its way out, would say goodbye
	beq	1f
	mov	$EX_IO,r0
	jmp	exit_clean
1:	mov	*$CPID,r0
	cmp	r0,$CP11_NAME
	bne	silent
	clr	r0; clr r1; clr r2
	mov	$CP_ERASE,r3		/ and fall into board_operate

/ board_operate: have the board do a function, and see that it went to the end.
/ It may take any time, so long as the count goes down.
/ in:    r0 -> context, r1 -> data, even; r2 = bytes, r3 = the function
/ out:   r1 points past the data
/ keeps: r4, r5
board_operate:
	mov	r0,*$CPCA
	mov	r1,*$CPBA
	mov	r2,*$CPBC
	mov	r3,*$CPCS
	mov	r2,r3			/ r3 = the count when last seen
	add	r1,r2			/ r2 -> the end
1:	mov	$MAX_POLLS,r1
2:	mov	*$CPCS,r0
	tstb	r0
	bmi	3f			/ READY
	dec	r1
	bne	2b
	mov	*$CPBC,r0
	cmp	r0,r3
	bhis	hung
	mov	r0,r3
	br	1b
3:	tst	r0
	bmi	erred			/ ERR
	mov	*$CPBA,r1
	cmp	r1,r2
	bne	board_wrong
	rts	pc

/ silent, hung, erred, board_wrong: end the program.  Nothing that the board has
/ touched is written out, and the board is not used again.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
silent:
	jsr	r5,1f; <the board does not answer\0>; .even
hung:
	jsr	r5,1f; <the board hangs\0>; .even
erred:
	jsr	r5,1f; <the board reports an error\0>; .even
board_wrong:
	jsr	r5,1f; <the board gave a wrong answer\0>; .even
1:	jsr	pc,erase
	clr	board_proved
	inc	condemned
	mov	$without,err_hint
	clr	r0
	jmp	die_io

.data
without: <to do without it, name this machine's build, as in 1120/chacha\0>
.even

.bss
board_proved: .=.+2		/ 1 while it may be used
condemned: .=.+2		/ 1 once it has failed
vector:	.=.+2			/ what board_take has displaced
farewell: .=.+2
