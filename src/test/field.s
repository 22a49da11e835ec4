/ t-field: the field routines, on elements in their inner form.
/
/ A record is a word that chooses from the table below, and four elements:
/ a, b, d and e.  The answer is d and e, afterwards.

.globl	main

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$tables,r0
	jsr	pc,fe_tables
	mov	r0,-(sp)
1:	mov	$record,r0
	mov	$2+[4*FE_SIZE],r1
	jsr	pc,record_take
	mov	record,r3
	asl	r3
	mov	$d,r0
	mov	$a,r1
	mov	$b,r2
	jsr	pc,*routines(r3)
	mov	$d,r0
	mov	$FE_SIZE+FE_SIZE,r1
	jsr	pc,record_give
	br	1b

.data
routines:
	fe_add; fe_sub; fe_mul; fe_sqr; fe_mul_both; fe_squares
	fe_load; fe_store; fe_invert

.bss
record:	.=.+2
a:	.=.+FE_SIZE
b:	.=.+FE_SIZE
d:	.=.+FE_SIZE+FE_SIZE
tables:	.=.+FE_TABLES
