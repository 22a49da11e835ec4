/ The jobs that chacha has.

.globl	chacha_jobs

.data

/ Each job: its flag, all the flags that it takes, and its routine.
chacha_jobs: 't;	1f;	selftest_job
	'g;	2f;	chacha_keygen
	's;	3f;	seed_job
	'p;	7f;	phrase_job
	'w;	chacha_flags; phrase_missing
	'd;	4f;	open_job
	'n;	5f;	raw_job
	0;	6f;	seal_job
1:	<tv\0>
2:	<gv\0>
3:	<sv\0>
4:	<dakov\0>
5:	<nckorvx\0>
6:	<1akov\0>
7:	<p1adovw\0>
.even
