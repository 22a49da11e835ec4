/ age11 -d: open an age file, binary or armored.
/
/ Each chunk goes into the spool, is verified there, and is then decrypted
/ from there.  So what is written is what was verified, whatever becomes of
/ the input meanwhile.

.globl	age11_decrypt

PAGES = 16.			/ in a chunk

/ age11_decrypt: do the job.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
age11_decrypt:
	mov	$600,r0
	mov	$decrypting,r1
	jsr	pc,open_filter
	jsr	pc,age_open
	jsr	pc,header_read
	mov	$payload_nonce,r0
	jsr	pc,read_16
	jsr	pc,find_key
	jsr	pc,header_verify
	jsr	pc,payload_init

	clr	r5			/ r5 = 1 after the first chunk
1:	jsr	pc,read_chunk
	cmp	r4,$SE_TEXT
	bne	2f
	clr	r0
	jsr	pc,verify
	bcs	2f
	jsr	pc,release
	jsr	pc,chunk_next
	mov	$1,r5
	br	1b

2:	mov	$1,r0
	jsr	pc,verify
	bcs	forged
	bis	r4,r3
	cmp	r3,r5
	bhis	3f
	jsr	r5,die_data; <damaged: the last chunk is empty\0>; .even
3:	jsr	pc,release
	jsr	pc,age_byte
	bcc	4f
	jmp	out_close
4:	tst	r0
	bne	5f
	mov	$padding,err_hint
5:	jsr	r5,die_data; <trailing data after the last chunk\0>; .even

/ forged: refuse a chunk, with the likeliest cause.
/ in:    r4 = bytes in its last page
/ out:   does not return
/ keeps: nothing
forged:
	mov	age_secret+TAG_SIZE-4,r0
	bis	age_secret+TAG_SIZE-2,r0
	bne	1f
	mov	$padding,err_hint
1:	cmp	r4,$SE_TEXT
	bne	2f
	jsr	r5,die_data; <damaged\0>; .even
2:	jsr	r5,die_data; <damaged or cut short\0>; .even

/ read_16: read 16 bytes, which must be there.
/ in:    r0 -> room for them
/ out:   nothing
/ keeps: r2-r5
read_16:
	mov	$16.,r1
	jsr	pc,age_read
	cmp	r0,$16.
	bne	1f
	rts	pc
1:	jsr	r5,die_data; <cut short\0>; .even

/ find_key: try each identity on each stanza of its type, until one gives stanza_file_key.
/ SSH's come first, since a tag tells at once which stanza is theirs, and with them the
/ hybrid ones, whose stanzas should have no others beside them.  The rest need their
/ recipients, which take seconds to compute.  So those that the files state are tried
/ next, and are checked only if none serves.
/ in:    nothing
/ out:   nothing; failure ends the program
/ keeps: r5
find_key:
	mov	header_usable,r4
	bis	header_ssh,r4
	bis	header_hybrid,r4
	bne	1f
	jsr	r5,die_data
	<encrypted to an SSH RSA or plugin key, which is not supported\0>; .even
1:	clr	r4
1:	jsr	pc,keys_next
	bcs	1f
	bpl	1b
	mov	$sshstanza_unwrap,r1
	cmp	r0,$KEYS_HYBRID_SECRET
	bne	2f
	mov	$try_hybrid,r1
2:	jsr	pc,(r1)
	bcs	1b
	rts	pc

1:	tst	header_usable
	beq	4f
	jsr	pc,stanza_native
	mov	$KEY_SIZE,r2
	clr	r4
1:	jsr	pc,keys_next
	bcs	2f
	bmi	1b
	jsr	pc,keys_stated
	bcs	1b
	mov	$stanza_recipient,r0
	jsr	pc,mem_copy
	jsr	pc,try_key
	bcs	1b
	rts	pc

2:	clr	r4
2:	jsr	pc,keys_next
	bcs	4f
	bmi	2b
	jsr	pc,keys_public
	jsr	pc,keys_stated
	bcs	3f
	mov	$stanza_recipient,r0
	jsr	pc,mem_differ
	bcc	2b			/ it was right, and has been tried
3:	jsr	pc,try_key
	bcs	2b
	rts	pc
4:	tst	header_unusable
	beq	5f
	mov	$skipped,err_sequel
5:	tst	header_hybrid
	beq	5f
	mov	hybridkey_hint,err_hint
5:	tst	header_ssh
	beq	5f
	mov	$sshstanza_hint,err_hint
5:	jsr	r5,die_data; <wrong identity, or a damaged stanza\0>; .even

/ try_key: try one identity on each X25519 stanza.
/ in:    r4 -> identity, whose public key is in "stanza_recipient"
/ out:   carry set unless one gives stanza_file_key
/ keeps: r2-r5
try_key:
	jsr	pc,header_rewind
1:	mov	$HEADER_X25519,r0
	clr	r1
	jsr	pc,header_stanza
	bcs	2f
	mov	r4,r0
	jsr	pc,stanza_unwrap
	bcc	2f
	tst	r0
	beq	1b
3:	jsr	r5,die_data; <damaged: a stanza has a point of low order\0>; .even

/ try_hybrid: the same, for a hybrid identity.
/ in:    r4 -> identity
/ out:   as for try_key
/ keeps: r2-r5
try_hybrid:
	jsr	pc,hybrid_unwrap
	bcc	2f
	tst	r0
	bne	3b
	sec
2:	rts	pc

/ read_chunk: spool a chunk's ciphertext.  Reading keeps 16 bytes ahead, which
/ in the end are its tag.
/ in:    nothing
/ out:   r3 = the pages before its last, r4 = bytes in that: SE_TEXT just if the
/        chunk is full; the tag is in age_secret
/ keeps: r5
read_chunk:
	jsr	pc,spool_start
	mov	$spool_page,r0
	jsr	pc,read_16
	mov	$TAG_SIZE,r2
	clr	r3
1:	mov	$spool_page+TAG_SIZE,r0
	mov	$SE_TEXT,r1
	jsr	pc,age_read
	mov	r0,r4
	cmp	r4,$SE_TEXT
	bne	2f
	cmp	r3,$PAGES-1
	beq	2f
	jsr	pc,spool_put
	inc	r3
	mov	$spool_page,r0
	mov	$spool_page+SE_TEXT,r1
	jsr	pc,mem_copy
	br	1b
2:	jsr	pc,spool_end
	mov	$age_secret,r0
	mov	$spool_page,r1
	add	r4,r1
	jmp	mem_copy

/ verify: check the spooled chunk against its tag.
/ in:    r0 = 1 to take it for the last, or 0
/ out:   carry set if it fails
/ keeps: r3-r5
verify:
	jsr	pc,chunk_begin
	jsr	pc,spool_rewind
1:	jsr	pc,spool_next
	beq	2f
	jsr	pc,chunk_absorb
	br	1b
2:	mov	$age_secret+TAG_SIZE,r0
	jsr	pc,chunk_tag
	mov	$age_secret+TAG_SIZE,r0
	mov	$age_secret,r1
	mov	$TAG_SIZE,r2
	jmp	mem_differ

/ release: decrypt and write the chunk that verify has just passed.
/ in:    nothing
/ out:   nothing
/ keeps: r3-r5
release:
	jsr	pc,spool_rewind
1:	jsr	pc,spool_next
	beq	2f
	jsr	pc,chunk_cipher
	mov	$spool_page,r0
	mov	r2,r1
	jsr	pc,out_write
	br	1b
2:	rts	pc

.data
decrypting: <decrypting\0>
skipped: <its SSH RSA or plugin recipients are not supported\0>
padding: <the zeros may be tape padding: send it in tar\0>
.even
