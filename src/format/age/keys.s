/ The list of the keys that were named.  keytext.s fills it.

.globl	keys_append, keys_next, keys_public, keys_stated, keys_stating
.globl	keys_table, keys_size, keys_recipient_count
.globl	KEYS_ENTRY, KEYS_RECIPIENT, KEYS_IDENTITY, KEYS_SSH_PUBLIC, KEYS_SSH_SECRET
.globl	KEYS_HYBRID_PUBLIC, KEYS_HYBRID_SECRET

KEYS = 32.			/ the most in the list
KEYS_ENTRY = 2+KEY_SIZE		/ a word for its kind, and the key

/ The kinds.  For age's own two, that is the length of the text's prefix.
KEYS_RECIPIENT = 4
KEYS_IDENTITY = 16.
KEYS_SSH_PUBLIC = -1		/ Ed25519's
KEYS_SSH_SECRET = -2		/ X25519's scalar; its public key takes the next entry
KEYS_HYBRID_PUBLIC = -3		/ too long for an entry: see hybrid/key.s
KEYS_HYBRID_SECRET = -4		/ these two come last

/ age-keygen states each identity's recipient in a comment before it.  While the
/ list has room, that is kept in the entry as far from its end as the identity is
/ from its start.
STATED = 1			/ the kind of such an entry
MIRROR = [KEYS-1]*KEYS_ENTRY

/ keys_append: add an entry.
/ in:    r0 = its kind
/ out:   r0 -> room for its key; carry set if the list is full
/ keeps: r2-r5
keys_append:
	mov	keys_size,r1
	cmp	$MIRROR,r1
	blo	1f
	add	$KEYS_ENTRY,keys_size
	add	$keys_table,r1
	mov	r0,(r1)+
	mov	r1,r0
1:	rts	pc

/ keys_stating: find the place for the recipient that is stated for the next key.
/ in:    nothing
/ out:   r0 -> it; carry set if there is none
/ keeps: r1-r5
keys_stating:
	cmp	$MIRROR\/2,keys_size
	blo	1f
	mov	$keys_table+MIRROR,r0
	sub	keys_size,r0
	mov	$STATED,(r0)+
1:	rts	pc

/ keys_next: step through the list.
/ in:    r4 -> a key in it, or is 0 to begin
/ out:   r4 -> the next, r0 = its kind, and N set if that is SSH's or hybrid;
/        carry set if there is none
/ keeps: r1-r3, r5
keys_next:
	mov	r4,r0
	bne	1f
	mov	$keys_table+2,r4
	br	3f
1:	cmp	-(r0),$KEYS_SSH_SECRET
	bne	2f
	add	$KEYS_ENTRY,r4
2:	add	$KEYS_ENTRY,r4
3:	mov	keys_size,r0
	add	$keys_table,r0
	cmp	r0,r4
	mov	-2(r4),r0
	rts	pc

/ keys_public: the recipient that a key of the list stands for.
/ in:    r4 -> key
/ out:   it is in "stanza_recipient", and the stanza is of the type for that; but see
/        hybridkey_public
/ keeps: r2-r5
keys_public:
	tst	-2(r4)
	bpl	1f
	cmp	-2(r4),$KEYS_HYBRID_PUBLIC
	ble	2f
	jmp	sshstanza_public
2:	jmp	hybridkey_public
1:	jsr	r5,save_regs
	jsr	pc,stanza_native
	mov	$stanza_recipient,r0
	mov	r4,r1
	cmp	-2(r4),$KEYS_IDENTITY
	bne	1f
	jmp	stanza_derive_public
1:	mov	$KEY_SIZE,r2
	jmp	mem_copy

/ keys_stated: the recipient that was stated for a key.  It may be wrong, so it
/ is fit only for trying a stanza.
/ in:    r4 -> key
/ out:   r1 -> the recipient; carry set if none was stated
/ keeps: r2-r5
keys_stated:
	mov	$keys_table+MIRROR+2,r1
	add	$keys_table,r1
	sub	r4,r1
	cmp	r1,r4
	blo	1f
	cmp	(r1)+,$STATED
	beq	1f
	sec
1:	rts	pc

.bss
keys_recipient_count: .=.+2	/ recipients that came without an identity
keys_size: .=.+2		/ bytes in use of ...
keys_table: .=.+[KEYS*KEYS_ENTRY]
	.=.+2			/ which keys_next may read
