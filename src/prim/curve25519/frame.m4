changecom(`/')dnl
/ The frame that curve_frame makes.  Whatever works in it finds it by r5, and keeps r5.
TABLES = 0			/ what fe_tables gave
MASK = TABLES+2			/ 0 or -1, for fe_swap and fe_select
ROUND = MASK+2			/ the bit that is next
SPARE = ROUND+2
SCALAR = SPARE+2		/ 32 bytes
Y = SCALAR+32.			/ eleven elements, which the ladder names in its own way.
X = Y+FE_SIZE			/ On Edwards' curve: a point as (X/Z, Y/Z), with T = XY/Z;
Z = X+FE_SIZE
T = Z+FE_SIZE
G = T+FE_SIZE			/ the same between steps, as (E/G, H/F);
F = G+FE_SIZE
H = F+FE_SIZE
E = H+FE_SIZE
PLUS = E+FE_SIZE		/ and a point to add: (y + x)/2, (y - x)/2 and d x y
MINUS = PLUS+FE_SIZE
DXY = MINUS+FE_SIZE
FRAME = DXY+FE_SIZE
RESULT = FRAME			/ past it: the caller's r0, r2 and r4
OPERAND = FRAME+2
EACH_STEP = FRAME+6
dnl
dnl A formula is a list in .data: OP(routine, d, a, b) for each call, and then END.
define(`OP', `$1; ifelse($2, , 0, $2); ifelse($3, , 0, $3); ifelse($4, , 0, $4)')dnl
define(`END', 0)dnl
define(`RUN', `mov	$$1,r0; jsr pc,curve_run')dnl
define(`AT', `mov	r5,$1; add $[$2],$1')dnl
