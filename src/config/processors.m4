dnl The builds whose time does not depend on secrets, on each processor.  The monitor and the
dnl installers both go by this table.  Where there are two, src/programs says which is faster.
dnl
dnl 1120 and 1140 look up tables, which is safe only with no cache; eis uses MUL, which is safe
dnl only where that is known to take one time.  It varies on an 11/03 and an 11/34, and is
dnl unknown on an 11/23.  The monitor takes the first row whose features it finds, and turns
dnl off any cache unless that row has eis.
dnl
dnl	  models			features		builds
PROCESSOR(11/73 11/83 11/84 11/93,	XOR+MUL+J11,		eis)
PROCESSOR(11/03 11/23 11/24 11/34,	XOR+MUL+MFPS,		1140)
PROCESSOR(11/44 11/60 11/70,		XOR+MUL+CACHE,		eis)
PROCESSOR(11/40 11/45,			XOR+MUL,		1140 eis)
PROCESSOR(those with no EIS,		XOR,			1140)
PROCESSOR(11/04 11/05 11/20,		0,			1120)
