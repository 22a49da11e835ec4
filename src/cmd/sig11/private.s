/ The private key that a job uses.

.globl	private_load, private_parse, private_verify, private_compare, private_derive, key_record

/ private_load: read a private key's file.  A bad one ends the program.
/ in:    r0 -> name
/ out:   key_record describes the key, which lies in source_page
/ keeps: r4, r5
private_load:
	jsr	pc,source_open_key
	tst	in_terminal
	beq	1f
	jsr	pc,echo_off
1:	mov	$ssh_private_label,r3
	jsr	pc,source_armor
	jsr	pc,private_parse
	bcc	9f
	jmp	source_fault
9:	mov	in_name,name
	rts	pc

/ private_parse: ssh_private_parse, from source_page to key_record.
/ in:    nothing
/ out:   as for that
/ keeps: r2-r5
private_parse:
	mov	$source_page,r0
	mov	$key_record,r1
	jmp	ssh_private_parse

/ private_verify: end the program unless the file's public key is its seed's own.
/ private_compare: the same, once the seed's is known.
/ in:    key_record, from private_load; for private_compare, r0 -> that key
/ out:   nothing
/ keeps: r5
private_verify:
	mov	$derived,r0
	mov	key_record+SSH_SECRET,r1
	jsr	pc,private_derive
	mov	$derived,r0
private_compare:
	mov	key_record+SSH_KEY,r1
	mov	$KEY_SIZE,r2
	jsr	pc,mem_differ
	bcs	1f
	rts	pc
1:	mov	name,r0
	jsr	r5,die_usage; <the key is damaged: its two halves differ; copy it again\0>; .even

/ private_derive: compute a seed's public key.
/ in:    r0 -> room for it, r1 -> the seed
/ out:   nothing
/ keeps: r2, r5
private_derive:
	mov	$workspace,r3
	mov	$progress_tick,r4
	jsr	pc,ed25519_public
	jmp	progress_tick_end

.bss
key_record: .=.+SSH_RECORD
name:	.=.+2			/ of its file
derived: .=.+KEY_SIZE
