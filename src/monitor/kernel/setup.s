/ What happens once.  This runs where it was linked.
/
/ The medium supplies "media_inspect", which may use the disk before anything else does:
/ in:    r3 = the distance that the monitor has moved
/ out:   nothing
/ keeps: r3

.globl	mon_setup

/ mon_setup: look at the machine, move the monitor to the top, and say hello.
/ in:    r4 = the boot drive
/ out:   to the prompt
/ keeps: does not return
mon_setup:
	mov	$_edata,r0	/ the boot area has no bss
1:	clr	(r0)+
	cmp	r0,$_end
	blo	1b
	mov	r4,drive_unit

	mov	$1f,*$4		/ memory ends at the first bus error
	mov	$340,*$6
	mov	$40000,r5
2:	clr	(r5)
	add	$4000,r5
	cmp	r5,$160000
	blo	2b

1:	jsr	pc,cpu_probe
	mov	$shell_end+777,r0
	clrb	r0
	swab	r0
	asr	r0
	mov	r0,shell_blocks

	mov	r5,r3
	sub	$_end,r3	/ r3 = the distance, from here on
	mov	$mon_offset,r0
1:	add	r3,(r0)+
	cmp	r0,$mon_slots_end
	blos	1b
	mov	$1f,*$4
	mov	$100,*$LKS	/ ask for a tick
	mov	$LKS,clock_register
1:	mov	mon_top,sp
	mov	r5,r0
	mov	$_end,r1
1:	mov	-(r1),-(r0)
	cmp	r1,$shell_start
	bhi	1b

	jsr	pc,shell_reclaim(r3)
	clr	-(sp)		/ priority 0
	mov	$greet,-(sp)
	rti

/ greet: the banner, and advice for a pack that has no key and no seed.
/ in:    r3 = the distance, r5 = the size of memory
/ out:   to the prompt
/ keeps: does not return
greet:
	jsr	pc,shell_reopen(r3)
	mov	$banner,r0
	jsr	pc,text_append(r3)
	mov	r5,r0
	swab	r0
	asr	r0
	asr	r0
	jsr	pc,text_decimal(r3)
	mov	$kb,r0
	jsr	pc,text_append(r3)
	mov	find_build(r3),r0
	add	r3,r0
	jsr	pc,text_append(r3)
	dec	text_length(r3)	/ less its slash
	mov	$alike,r0
	tstb	find_other_build(r3)
	beq	1f
	mov	$unlike,r0
1:	jsr	pc,text_append(r3)
	mov	$hint,r0
	tstb	find_has_board(r3)
	beq	1f
	mov	$board,r0
1:	jsr	pc,text_append(r3)
	jsr	pc,text_to_console(r3)
	mov	$pack,name_subject(r3)
	jsr	pc,media_inspect
	mov	$key,r0
	jsr	pc,tar_lookup(r3)
	bcc	1f
	mov	$seed,r0
	jsr	pc,tar_lookup(r3)
	bcc	1f
	mov	$motd,r0
	jsr	pc,shell_type(r3)
1:	jmp	shell_succeed(r3)

banner:	<\nchacha11 stand-alone pack: \0>
kb:	< KB, \0>
alike:	< build\0>
unlike:	< build, or 1140 where faster\0>
board:	<; CP11 board>		/ which runs on
hint:	<.  Type help for the commands.\0>
pack:	<the pack\0>
key:	<key\0>
seed:	<.chachaseed\0>
motd:	<doc/motd\0>
	.even
