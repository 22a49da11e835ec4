include(prim/curve25519/frame.m4)dnl
/ An Ed25519 public key as one for X25519 (RFC 7748, 4.1).

.globl	ed25519_to_x25519

/ ed25519_to_x25519: map the key's point to the other curve.
/ in:    r0 -> 32 bytes for u, r1 -> the key; r3 and r4 as for curve_frame
/ out:   u; carry set if edwards_decode refuses the key
/ keeps: r2-r5
ed25519_to_x25519:
	jsr	r5,curve_frame
	AT(r1, SCALAR)
	jsr	pc,edwards_decode
	bcs	1f
	RUN(edwards_to_u)
1:	rts	pc
