/ In place of ../jobs.s, for the 16 KB tape.

.globl	chacha_jobs, cmd_usage

/ lacking: refuse a flag.
/ in:    r5 -> its row of jobs
/ out:   does not return
/ keeps: nothing
lacking:
	mov	(r5),r0
	jsr	pc,flag_name
	jsr	r5,die_usage; <only the 32 KB tape has that\0>; .even

.data
chacha_jobs: 't;	chacha_flags; lacking
	'g;	chacha_flags; lacking
	'v;	chacha_flags; lacking
	'p;	chacha_flags; lacking
	'w;	chacha_flags; lacking
	's;	3f;	seed_job
	'd;	4f;	open_job
	'n;	5f;	raw_job
	0;	6f;	seal_job
3:	<s\0>
4:	<dako\0>
5:	<nckorx\0>
6:	<1ako\0>

cmd_usage:
<usage: chacha -k key [-a | -d | -n nonce [-c counter] [-r rounds] [-x]]\n>
<also: chacha -s, key, rm key, rm seed, status, exit\n\0>
.even
