include(`prim/util/for.m4')dnl
/ Rotations of a 64-bit word x in r0-r3, with r4 for scratch.
/
/ X(0) is the register that has its low 16 bits, and X(3) the high ones.  A rotation
/ by 16 places only changes those names, and X_RESET makes them r0 to r3 again.
/ UP(macro) calls macro(0) ... macro(3), and DOWN goes the other way.
define(`X_RESET', `define(`X_LOW', 0)')dnl
define(`X', `r`'eval((X_LOW+4+($1))%4)')dnl
define(`X_DOWN16', `define(`X_LOW', eval((X_LOW+($1))%4))')dnl
define(`UP', `$1(0); $1(1); $1(2); $1(3)')dnl
define(`DOWN', `$1(3); $1(2); $1(1); $1(0)')dnl

/ X_LEFT(n) and X_RIGHT(n) rotate by n places, one at a time.  To the right, a copy of
/ the low word supplies the bits that wrap around.  X_LEFT8 rotates by a byte.
define(`X_LEFT', `REPEAT($1, `asl	X(0); rol X(1); rol X(2); rol X(3); adc X(0)')')dnl
define(`X_RIGHT', `mov	X(0),r4
	REPEAT($1, `asr	r4; ror X(3); ror X(2); ror X(1); ror X(0)')')dnl
define(`X_JOIN', `clrb	$1; bisb $2,$1; swab $1')dnl
define(`X_LEFT8', `mov	X(0),r4
	X_JOIN(X(0), X(1))
	X_JOIN(X(1), X(2))
	X_JOIN(X(2), X(3))
	X_JOIN(X(3), r4) X_DOWN16(3)')dnl

/ ROTR(n) is x = x >>> n, for 0 < n < 64., by the fastest of those.
define(`ROTR', `ifelse(
eval($1 > 16), 1, `X_DOWN16(1)ROTR(eval($1-16))',
eval($1 <= 4), 1, `X_RIGHT($1)',
eval($1 <= 8), 1, `X_LEFT8
	X_LEFT(8-$1) X_DOWN16(1)',
eval($1 <= 10), 1, `X_LEFT8
	X_RIGHT($1-8) X_DOWN16(1)',
`X_LEFT(16-$1) X_DOWN16(1)')')dnl

/ These push x <<< 8 and x >>> 1, and leave x as it is.
define(`X_PUSH8', `mov	X($1-1),r4; X_JOIN(r4, X($1)); mov r4,-(sp)')dnl
define(`PUSH_ROTL8', `DOWN(`X_PUSH8')')dnl
define(`X_PUSH1', `mov	X($1),r4; ror r4; mov r4,-(sp)')dnl
define(`PUSH_ROTR1', `mov	X(0),r4; asr r4
	DOWN(`X_PUSH1')')dnl
