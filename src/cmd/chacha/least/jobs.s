/ In place of ../jobs.s, for the 16 KB tape.

.globl	jobs, usage

/ lacking: refuse a flag.
/ in:    r5 -> its row of jobs
/ out:   does not return
/ keeps: nothing
lacking:
	mov	(r5),r0
	jsr	pc,flag_name
	jsr	r5,misuse; <only the 32 KB tape has that\0>; .even

.data
jobs:	't;	letters; lacking
	'g;	letters; lacking
	'v;	letters; lacking
	'p;	letters; lacking
	'w;	letters; lacking
	's;	3f;	stir
	'd;	4f;	unseal
	'n;	5f;	raw
	0;	6f;	seal
3:	<s\0>
4:	<dako\0>
5:	<nckorx\0>
6:	<1ako\0>

usage:
<usage: chacha -k key [-a | -d | -n nonce [-c counter] [-r rounds] [-x]]\n>
<also: chacha -s, key, rm key, rm seed, status, exit\n\0>
.even
