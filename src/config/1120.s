/ Every PDP-11: no XOR, SOB, SXT or EIS.

PDP1120 = 1
EIS = 0
HASXOR = 0			/ as(1) has no else, so their opposites have names
NOEIS = 1

FE_SIZE = 32.			/ an element of X25519's field,
FE_TABLES = 2044.		/   and the tables for its products
