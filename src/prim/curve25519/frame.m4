/ The stack frame of x25519 and of x25519_base.
TABLES = 0			/ the field's tables, where its routines look
OUT = TABLES+2			/ -> the result
SCALAR = OUT+2			/ its bits that are yet to be used
OWN = SCALAR+32.		/ ten elements and four words, for each to lay out
FRAME = OWN+[10.*FE_SIZE]+8.
EACH_STEP = FRAME+6		/ past it: the caller's r4, where "save_regs" put it
