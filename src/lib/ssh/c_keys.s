/ OpenSSH's keys as text, for C; see bsd/ssh/assembly.h and lib/entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_key_parse_public, _key_parse_private, _key_patterns_match

STACK = 64.

/ key_parse_public(line, record)
_key_parse_public:
	mov	$STACK,r0; jsr r5,c_enter
	jsr	pc,ssh_public_parse
	br	cause

/ key_parse_private(file, record)
_key_parse_private:
	mov	$STACK,r0; jsr r5,c_enter
	jsr	pc,ssh_private_parse

/ cause: those two functions' value.
/ in:    a result as in format/ssh/explain.s
cause:
	bcs	1f
	clr	r0
	rts	pc
1:	tst	r0
	bne	1f
	mov	$nothing,r0
1:	rts	pc

/ key_patterns_match(name, list)
_key_patterns_match:
	mov	$STACK,r0; jsr r5,c_enter
	jsr	pc,ssh_patterns_match
	jmp	c_result

.data
nothing: 0
