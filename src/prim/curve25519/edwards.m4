include(prim/curve25519/frame.m4)dnl
/ The formulas of Ed25519's curve, -x^2 + y^2 = 1 + d x^2 y^2, for curve_run.  They are
/ Hisil, Wong, Carter and Dawson's ("Twisted Edwards curves revisited", 2008), and hold
/ for all points.  frame.m4 has the coordinates.

.globl	edwards_double, edwards_extend, edwards_add, edwards_to_u, edwards_quotient

.data

/ Double the point at E, F, G and H.
edwards_double:
	OP(curve_step, EACH_STEP)
	OP(fe_mul, X, E, F)
	OP(fe_mul, Y, G, H)
	OP(fe_mul, Z, F, G)
	OP(fe_add, E, X, Y)
	OP(fe_sqr, E, E)
	OP(fe_sqr, X, X)
	OP(fe_sqr, Y, Y)
	OP(fe_sqr, Z, Z)
	OP(fe_add, H, Y, X)
	OP(fe_sub, G, Y, X)
	OP(fe_sub, E, E, H)
	OP(fe_add, F, Z, Z)
	OP(fe_sub, F, F, G)
	END

/ Make it ready for a sum, with Y + X at Y, Y - X at X, Z at G, and T.
edwards_extend:
	OP(fe_mul, T, E, H)
	OP(fe_mul, Y, G, H)
	OP(fe_mul_both, Y, E, F)
	OP(fe_mul, G, F, G)
	END

/ After that, add the point at PLUS if MASK is -1, or subtract it if MASK is 0.
edwards_add:
	OP(curve_step, EACH_STEP)
	OP(fe_swap, PLUS, MINUS, MASK)	/ -(x, y) = (-x, y)
	OP(fe_mul_both, G, T, DXY)	/ and F
	OP(fe_swap, F, G, MASK)
	OP(fe_mul, H, PLUS, Y)
	OP(fe_mul_both, H, MINUS, X)	/ and E
	END

/ Put at X, as bytes, the point's u on X25519's curve: (1 + y)/(1 - y).
edwards_to_u:
	OP(fe_add, X, F, H)
	OP(fe_sub, Y, F, H)
/ Put X/Y there.  The carry is set if it is 0.
edwards_quotient:
	OP(fe_invert, Y, Y)
	OP(fe_mul, X, X, Y)
	OP(fe_store, X, X)
	END
