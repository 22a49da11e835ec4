/ t-field: the field routines, on elements in their inner form.
/
/ A record is a word that chooses from the table below, and two elements,
/ a and b.  The answer is the element d.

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
	mov	$2+FE_SIZE+FE_SIZE,r1
	jsr	pc,record_take
	mov	$d,r0
	mov	$FE_SIZE,r1
	jsr	pc,mem_wipe
	mov	record,r3
	asl	r3
	mov	$d,r0
	mov	$a,r1
	mov	$b,r2
	jsr	pc,*routines(r3)
	mov	$d,r0
	mov	$FE_SIZE,r1
	jsr	pc,record_give
	br	1b

/ scaled: d = b + a * 121666.
/ in, out and keeps: as for the field's routines
scaled:
	mov	r2,r1
	mov	$FE_SIZE,r2
	jsr	pc,mem_copy
	mov	$d,r0
	mov	$a,r1
	jmp	fe_add121666

.data
routines:
	fe_add; fe_sub; fe_mul; fe_sqr; scaled; fe_load; fe_store; fe_invert

.bss
record:	.=.+2
a:	.=.+FE_SIZE
b:	.=.+FE_SIZE
d:	.=.+FE_SIZE
tables:	.=.+FE_TABLES
