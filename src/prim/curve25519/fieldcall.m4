dnl For code whose field elements lie in its stack frame.
dnl
dnl POINT(register, place) points a register at a place in that frame.
dnl FIELD(routine, d, a, b) calls a field routine on elements of the frame.
define(`POINT', `ifelse($2, , , `
	mov	sp,$1
	add	$[$2],$1')')dnl
define(`FIELD', `POINT(r0, $2) POINT(r1, $3) POINT(r2, $4)
	jsr	pc,$1')dnl
