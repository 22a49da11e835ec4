/ Hybrid keys in the list of ../keys.s.  An identity is 32 bytes, which keytext.s reads.  A
/ recipient has memory of its own.  Its entry is a pointer to that and most of its hash, since
/ a file's random values are drawn from the list.

.globl	hybridkey_start, hybridkey_admit, hybridkey_keep, hybridkey_unmixed, hybridkey_public
.globl	hybridkey_identities, hybridkey_hint

RECIPIENT = MLKEM_PUBLIC+KEY_SIZE
MOST = 8.			/ recipients: the data must leave a tape's record its two pages
LINE = 2200.			/ room for one as text, and for an identity after it
CALLERS = 400.			/ on the stack beside ML-KEM, with a signal

/ hybridkey_start: make room for longer lines, and have exit_clean wipe a deeper stack.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
hybridkey_start:
	mov	$xwing_key+RECIPIENT,keyfile_text
	mov	$xwing_key+RECIPIENT+LINE,keyfile_last
	mov	$MLKEM_STACK+CALLERS,exit_stack_depth
	rts	pc

/ hybridkey_admit: note that an identity is to be added.
/ in:    nothing
/ out:   r0 = its kind
/ keeps: r1-r5
hybridkey_admit:
	inc	hybridkey_identities
	clr	hybridkey_hint
	mov	$KEYS_HYBRID_SECRET,r0
	rts	pc

/ hybridkey_keep: add a recipient.  A bad one, or one too many, ends the program.
/ in:    xwing_key is the recipient
/ out:   carry clear
/ keeps: r5
hybridkey_keep:
	cmp	recipients,$MOST
	blo	1f
	jsr	r5,keyfile_bad; <more than 8 post-quantum recipients\0>; .even
1:	inc	recipients
	inc	keys_recipient_count
	mov	$xwing_key,r0
	jsr	pc,mlkem_check_public
	bcc	1f
	jsr	r5,keyfile_bad; <the recipient holds no proper ML-KEM key\0>; .even
1:	mov	exit_memory_end,r3
	mov	$RECIPIENT,r2
	mov	r3,r0
	add	r2,r0
	jsr	pc,sys_grow
	bcc	1f
	mov	keyfile_name,r1
	jmp	die_errno
1:	add	r2,exit_memory_end
	mov	r3,r0
	mov	$xwing_key,r1
	jsr	pc,mem_copy
	mov	$KEYS_HYBRID_PUBLIC,r0
	jsr	pc,keytext_append
	mov	r0,r4
	mov	r3,r1
	jsr	pc,xwing_hash
	mov	r3,(r4)
	clc
	rts	pc

/ hybridkey_unmixed: end the program if the list has both hybrid keys and others.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
hybridkey_unmixed:
	jsr	r5,save_regs
	mov	recipients,r0
	bis	hybridkey_identities,r0
	beq	2f
	clr	r4
1:	jsr	pc,keys_next
	bcs	2f
	cmp	r0,$KEYS_HYBRID_PUBLIC
	ble	1b
	clr	r0
	mov	$weakest,err_hint
	jsr	r5,die_usage; <post-quantum keys cannot be mixed with others\0>; .even
2:	rts	pc

/ hybridkey_public: keys_public, for a hybrid key.
/ in:    r4 -> key
/ out:   xwing_key is its recipient
/ keeps: r2-r5
hybridkey_public:
	jsr	r5,save_regs
	cmp	-2(r4),$KEYS_HYBRID_PUBLIC
	beq	1f
	mov	r4,r0
	jsr	pc,xwing_expand
	jmp	xwing_public
1:	mov	$xwing_key,r0
	mov	(r4),r1
	mov	$RECIPIENT,r2
	jmp	mem_copy

.data
hybridkey_hint: 1f		/ -> advice for a file of these that did not open, or is 0
1:	<its post-quantum recipients need an AGE-SECRET-KEY-PQ-1 identity\0>
weakest: <a file is only as safe as its weakest recipient\0>
.even

.bss
hybridkey_identities: .=.+2
recipients: .=.+2
