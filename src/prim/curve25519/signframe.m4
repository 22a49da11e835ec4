/ The frame that ed25519_begin makes.
SECRET = 0			/ the scalar a, and the prefix;
NONCE = SECRET+64.		/ r, and then S;
POINTS = NONCE+64.		/ R and the public key;
HASH = POINTS+64.		/ k
OWN = HASH+64.
OUT = OWN			/ past it: r0, and as "save_regs" leaves them,
MESSAGE = OUT+4			/ r2 and r3
WORK = MESSAGE+2
