/ Ed25519's public points, for C; see bsd/sshd11/points.h and lib/entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_point_of_key, _point_sum, _point_challenge, _point_commitment

/ point_of_key(point, key)
_point_of_key:
	clr	r0; jsr r5,c_enter
	mov	$ed25519_store,r3
	br	1f

/ point_sum(point, list, steps)
_point_sum:
	clr	r0; jsr r5,c_enter
	mov	$ed25519_sum,r3
1:	jsr	pc,c_message		/ for r4
	mov	r5,r2
	sub	$32.,sp
	mov	sp,r0
	jsr	pc,(r3)
	rol	r0
	add	$32.,sp
	ror	r0
	jmp	c_result

/ point_challenge(k, points, message, size)
_point_challenge:
	clr	r0; jsr r5,c_enter
	jsr	pc,c_message
	mov	r2,r3
	mov	$64.,r2
	jsr	pc,ed25519_hash
	mov	(r5),r0
	jmp	scalar_reduce

/ point_commitment(s, doublings, list, steps)
_point_commitment:
	clr	r0; jsr r5,c_enter
	jsr	pc,scalar_even
	jsr	pc,c_message
	tst	-(r2)
	mov	(r5),r0
	mov	r0,r1
	jsr	pc,ed25519_commitment
	jmp	c_result
