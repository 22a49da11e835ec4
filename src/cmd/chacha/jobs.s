/ The jobs that chacha has.

.globl	jobs

.data

/ Each job: its flag, all the flags that it takes, and its routine.
jobs:	't;	1f;	selftest
	'g;	2f;	make_key
	's;	3f;	stir
	'p;	7f;	with_passphrase
	'w;	letters; no_passphrase
	'd;	4f;	unseal
	'n;	5f;	raw
	0;	6f;	seal
1:	<tv\0>
2:	<gv\0>
3:	<sv\0>
4:	<dakov\0>
5:	<nckorvx\0>
6:	<1akov\0>
7:	<p1adovw\0>
.even
