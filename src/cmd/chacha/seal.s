/ chacha -k key: write a sealed file.  For -p, the key is made between the two halves.

.globl	seal_job, seal_begin, seal_rest, seal_start

/ seal_job: do the job.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
seal_job:
	jsr	pc,seal_begin

/ seal_rest: its second half.
/ in:    "cmd_key" is set
/ out:   nothing
/ keeps: nothing
seal_rest:
	mov	$cmd_key,r0
	mov	$workspace+SE_POLY,r1
	mov	$msg_text,r2
	mov	flag_1,r3
	jsr	pc,unique_value
	mov	r0,r4			/ r4 = bytes of text in hand
	tst	in_status+F_KIND
	beq	1f
	mov	$msg_text,r0
	mov	r4,r1
	jsr	pc,warn_if_sealed
1:	mov	$workspace,r0
	mov	$cmd_key,r1
	mov	$pool_key,r2
	jsr	pc,sealed_init
	mov	r4,r0
	jsr	pc,polyroom_get
	mov	r0,workspace+SE_ROOM

	mov	$out_write,r5		/ r5 -> the routine that writes
	mov	flag_a,r3		/ r3 = 0 unless that is armor
	bis	out_terminal,r3
	beq	1f
	mov	$armor_write,r5
	mov	$unarmor_begin_line,r0
	jsr	pc,armor_begin
1:	mov	seal_start,r0
	mov	seal_start+2,r1
	jsr	pc,(r5)
	mov	$pool_key,r0
	mov	$SE_HEADER,r1
	jsr	pc,(r5)

2:	mov	$workspace,r0
	mov	$msg_text,r1
	mov	r4,r2
	jsr	pc,sealed_push
	mov	$msg_text-1,r0
	mov	r4,r1
	add	$SE_EXTRA,r1
	jsr	pc,(r5)
	cmp	r4,$SE_TEXT
	bne	3f
	mov	$msg_text,r0
	mov	r4,r1
	jsr	pc,in_read
	mov	r0,r4
	br	2b

3:	tst	r3
	beq	4f
	mov	$unarmor_end_line,r0
	jsr	pc,armor_end
4:	jmp	out_close

/ seal_begin: the job's first half, which opens the files.
/ in:    nothing
/ out:   nothing
/ keeps: r3-r5
seal_begin:
	mov	$666,r0
	mov	$sealing,r1
	jsr	pc,open_filter
	tst	in_status+F_KIND	/ warn before the hashing, which is slow; but
	bne	2f			/   read no pipe before the seed is found
	mov	$BEGIN_SIZE,r1
	jsr	pc,in_peek

/ warn_if_sealed: notice an input that begins as a sealed file does.
/ in:    r0 -> its first bytes, r1 = how many
/ out:   nothing
/ keeps: r2-r5
warn_if_sealed:
	jsr	r5,save_regs
	mov	r0,r3
	mov	r1,r4
	jsr	pc,open_version
	bcc	1f
	mov	$BEGIN_SIZE,r2
	cmp	r4,r2
	blo	2f
	mov	r3,r0
	mov	$unarmor_begin_line,r1
	jsr	pc,mem_differ
	bcs	2f
1:	mov	in_name,r0
	mov	$again,r1
	jmp	err_warn
2:	rts	pc

.data
seal_start: sealed_magic; SE_MAGIC	/ the bytes before the header, and how many
sealing: <sealing\0>
again:	<already sealed; did you mean -d?\0>
.even
