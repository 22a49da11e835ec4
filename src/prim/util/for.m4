dnl FOR(macro, first, last, step) calls macro(first) ... macro(last).
define(`FOR', `ifelse(eval((($3)-($2))*($4) >= 0), 1,
`$1(eval($2)) FOR(`$1', eval(($2)+($4)), $3, $4)')')dnl
dnl
dnl REPEAT(n, text) is n lines of that.
define(`REPEAT', `ifelse(eval($1), 0, `', `$2
	REPEAT(eval($1-1), `$2')')')dnl
dnl
dnl WORD(array, i) is the operand for word i of an array in the stack frame.
define(`WORD', `$1+eval(2*($2)).(sp)')dnl
