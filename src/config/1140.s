/ A plain 11/40: XOR, SOB and SXT, but no EIS.

PDP1120 = 0
EIS = 0
HASXOR = 1			/ as(1) has no else, so their opposites have names
NOEIS = 1

FE_SIZE = 32.			/ an element of X25519's field,
FE_TABLES = 2044.		/   and the tables for its products
