/ age11 -e: write an age file.

.globl	age11_encrypt

PAGES = 16.			/ in a chunk

/ age11_encrypt: do the job.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
age11_encrypt:
	jsr	pc,hybridkey_unmixed
	mov	$666,r0
	mov	$encrypting,r1
	jsr	pc,open_filter
	jsr	pc,gather
	mov	r0,r2			/ r2 = bytes in the page
	mov	$stanza_file_key,r0
	jsr	r5,draw; 16.; <file key>
	mov	$payload_nonce,r0
	jsr	r5,draw; 16.; <nonce...>
	jsr	pc,write_header
	mov	$payload_nonce,r0
	mov	$16.,r1
	jsr	pc,age_write
	jsr	pc,payload_init

	jsr	pc,in_length		/ in a regular file, (length - 1) >> 16
	sub	$1,r0			/   chunks come before the last
	sbc	r1
	mov	r1,ahead
1:	jsr	pc,chunk
	mov	$age_secret,r0
	jsr	pc,chunk_tag
	mov	$age_secret,r0
	mov	$TAG_SIZE,r1
	jsr	pc,age_write
	tst	r4
	bne	2f
	jsr	pc,chunk_next
	jsr	pc,read_page
	br	1b
2:	jmp	age_close

/ gather: find what the file's random values are drawn from.  The secret is
/ made of all the keys; a recipient's is no secret, so it needs the seed too.
/ in:    nothing
/ out:   as for unique_value, with the page as its room
/ keeps: r4, r5
gather:
	tst	keys_recipient_count
	beq	1f
	mov	$age_secret,r0
	mov	$label,r1
	jsr	pc,seed_need
1:	mov	keys_size,keying+6
	mov	$keying,r0
	jsr	pc,hkdf
	mov	$age_secret,r0
	mov	$workspace+AE_POLY,r1
	mov	$spool_page,r2
	clr	r3
	jmp	unique_value

/ draw: derive a random value, as in: jsr r5,draw; count; <8 letters>
/ The label, and the number of draws before it, set it apart from all others.
/ in:    r0 -> room for it
/ out:   nothing
/ keeps: r2-r5
draw:
	mov	r0,drawing
	mov	(r5)+,drawing+2
	mov	r5,drawing+12.
	add	$8.,r5
	mov	$drawing,r0
	jsr	pc,hkdf
	inc	draws
	rts	r5

/ write_header: write the version, a stanza for each key, and the MAC.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
write_header:
	jsr	r5,save_regs
	jsr	pc,header_mac_begin
	clr	r4
	jsr	pc,keys_next
	jsr	pc,make_stanza		/ before any output, in case it fails
	mov	flag_a,r0
	bis	out_terminal,r0
	jsr	pc,age_create
	mov	$header_version,r1
	jsr	pc,put_string
1:	mov	stanza_start,r1
	jsr	pc,put_string
	cmp	-2(r4),$KEYS_HYBRID_PUBLIC
	ble	3f			/ that string had its share
	mov	$stanza_share,r1
	jsr	pc,put_value
3:	mov	$stanza_body,r1
	jsr	pc,put_value
	jsr	pc,keys_next
	bcs	2f
	jsr	pc,make_stanza
	br	1b
2:	mov	$dashes,r1
	jsr	pc,put_string
	mov	$header_mac,r0
	mov	$age_secret,r1
	jsr	pc,hmac_final
	mov	$blank,r1		/ what the MAC absorbs now is of no account
	jsr	pc,put_string
	mov	$age_secret,r1
	br	put_value

/ make_stanza: wrap the file key for one key of the list.
/ in:    r4 -> key
/ out:   share and body are set
/ keeps: r2-r5
make_stanza:
	jsr	pc,keys_public
	cmp	-2(r4),$KEYS_HYBRID_PUBLIC
	bgt	2f
	mov	$header_word,r0
	jsr	r5,draw; 2*KEY_SIZE; <x-wing..>
	mov	$header_word,r0
	jsr	pc,hybrid_wrap
	br	3f
2:	mov	$age_secret,r0
	jsr	r5,draw; KEY_SIZE; <x25519..>
	mov	$age_secret,r0
	jsr	pc,stanza_wrap
3:	bcs	1f
	rts	pc
1:	clr	r0
	jsr	r5,die_usage; <a recipient is a point of low order, which hides nothing\0>; .even

/ put_value, put_string: add to the header and to its MAC.  A value is 32
/ bytes, in base64, and ends its line.
/ in:    r1 -> value or string
/ out:   nothing
/ keeps: r4, r5
put_value:
	mov	$header_word,r0
	mov	$KEY_SIZE,r2
	jsr	pc,base64_encode
	movb	$'\n,(r0)+
	mov	$header_word,r3
	sub	r3,r0
	br	1f
put_string:
	mov	r1,r3
	mov	r1,r0
	jsr	pc,str_length
1:	mov	r0,r2
	mov	$header_mac,r0
	mov	r3,r1
	jsr	pc,sha256_update
	mov	r3,r0
	mov	r2,r1
	jmp	age_write

/ chunk: encrypt and write a chunk, all but its tag.  Its nonce says whether it
/ is the last, so that must be known first: from a file's length, from a short
/ page, or else by reading on.
/ in:    r2 = bytes in its first page, which has been read
/ out:   r4 = 1 if it was the last, or 0
/ keeps: nothing
chunk:
	mov	$1,r4
	cmp	r2,$SE_TEXT
	bne	1f
	tst	in_status+F_KIND
	bne	read_on
	dec	ahead
	bmi	1f
	clr	r4
1:	mov	r4,r0
	jsr	pc,chunk_begin
	mov	$put_page,r5

/ each_page: encrypt the pages of a chunk as they are read.
/ in:    r2 = bytes in the first, r5 -> a routine to take each, with r2 its bytes
/ out:   r2 = bytes in the last
/ keeps: r4, r5
each_page:
	mov	$PAGES,r3
1:	jsr	pc,chunk_cipher
	jsr	pc,(r5)
	cmp	r2,$SE_TEXT
	bne	2f
	dec	r3
	beq	2f
	jsr	pc,read_page
	br	1b
2:	rts	pc

/ read_on: chunk, for an input that can be read only once.  The chunk is
/ spooled as ciphertext, on the guess that more will follow.  If none does,
/ that keystream, which nothing else uses, is exchanged for the right one.
/ in:    as for chunk
/ out:   as for chunk
/ keeps: nothing
read_on:
	clr	r0
	jsr	pc,chunk_begin
	mov	$header_mac,r0
	mov	$workspace,r1
	mov	$CC_SIZE,r2
	jsr	pc,mem_copy
	jsr	pc,spool_start
	mov	$SE_TEXT,r2
	mov	$4f,r5
	jsr	pc,each_page
	mov	$1,r1
	jsr	pc,in_peek
	sub	r1,r4
	beq	1f
	mov	r4,r0
	jsr	pc,chunk_begin
1:	jsr	pc,spool_rewind
2:	jsr	pc,spool_next
	beq	5f
	tst	r4
	beq	3f
	mov	$header_mac,r0
	mov	$spool_page,r1
	jsr	pc,chacha_xor
	jsr	pc,chunk_cipher
3:	jsr	pc,put_page
	br	2b
4:	mov	r2,r0
	jmp	spool_put
5:	rts	pc

/ put_page: write a page of ciphertext, and take it into the tag.
/ in:    r2 = the bytes in it
/ out:   nothing
/ keeps: r2-r5
put_page:
	jsr	pc,chunk_absorb
	mov	$spool_page,r0
	mov	r2,r1
	jmp	age_write

/ read_page: read the next page of plaintext.
/ in:    nothing
/ out:   r2 = the bytes in it
/ keeps: r3-r5
read_page:
	mov	$spool_page,r0
	mov	$SE_TEXT,r1
	jsr	pc,in_read
	mov	r0,r2
	rts	pc

.data
keying:				/ for hkdf: result, secret, salt, info
	age_secret;	KEY_SIZE
	keys_table;	0
	age_secret;	KEY_SIZE
	1f;	encrypting-1f
drawing:
	0;	0
	pool_key;	KEY_SIZE
	draws;	2
	0;	8.
label:	<age11 file salt.>
1:	<age11 secret>
encrypting: <encrypting\0>
dashes:	<---\0>
blank:	< \0>
.even

.bss
draws:	.=.+2
ahead:	.=.+2			/ chunks before a regular file's last
