changecom(`/')dnl
/ Arithmetic modulo q.  A polynomial is 256 words, and between routines each is 0 to q - 1.
/ Nothing here branches, divides or gives MUL a negative operand.
Q = 3329.
POLY = 512.			/ a polynomial's bytes,
PACKED = 384.			/   and with 12 bits to a coefficient
RHO = 3*PACKED			/ where a public key has the matrix's seed

/ LIFT(register) follows an instruction that left -q to q - 1 there, and adds q if that
/ is negative.  It spoils r1.
define(`LIFT', `sxt	r1; bic $!Q,r1; add r1,$1')dnl
define(`ADD_MOD', `add	$1,$2; sub $Q,$2; LIFT($2)')dnl

/ DIVIDE(register) takes p < 2^25 in r0 and r1, high word first.  It leaves in r0 a guess
/ at p / q, which is right or 1 too many; and in the register and the flags, p - q r0.
/ 20158 is 2^26 / q.  Rounding that down loses less than 0.43, and p's low ten bits 0.31.
define(`DIVIDE', `mov	r1,$1; ashc $`'6,r0; mul $`'20158.,r0; inc r0
	mov	r0,r1; mul $Q,r1; sub r1,$1')dnl

/ REDUCE(register) leaves p mod q there.
define(`REDUCE', `DIVIDE($1); LIFT($1)')dnl
