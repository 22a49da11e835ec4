/ Machines with MUL, ASH and ASHC.  These may have a cache, so in this
/ build no address depends on a secret.

PDP1120 = 0
EIS = 1
HASXOR = 1			/ as(1) has no else, so their opposites have names
NOEIS = 0

FE_SIZE = 34.			/ an element of X25519's field,
FE_TABLES = 0			/   and the tables for its products
