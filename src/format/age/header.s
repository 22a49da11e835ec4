/ Reading an age header.
/
/	age-encryption.org/v1
/	-> type argument ...		one stanza or more, each with
/	base64, 64 columns wide		  a body that ends in a short line
/	--- MAC
/
/ The MAC's key is inside a stanza, and trying one takes seconds.  So the whole
/ header is first checked and spooled, and is then read again from the spool:
/ once for each identity, and once for the MAC.

.globl	header_no_passphrase
.globl	header_read, header_rewind, header_stanza, header_verify
.globl	header_mac_begin, header_mac, header_version, header_usable, header_unusable
.globl	header_word, header_ssh, header_hybrid, header_byte, header_bad
.globl	HEADER_X25519, HEADER_TAGGED, HEADER_HYBRID

STANZAS = 256.			/ the most; and the most bytes are 65,535
COLUMNS = 64.
DIGITS = 43.			/ 32 bytes in base64

/ The first word of the file,
CURRENT = 1
MANGLED = 2
NEWER = 3
/ of a later line,
STANZA = 1
MAC = 2
/ and of a stanza.
OURS = 1
SCRYPT = 2
SSH = 3
TAGGED = 4			/ that, with the tag that is wanted
HYBRID = 5
HEADER_X25519 = OURS; HEADER_TAGGED = TAGGED; HEADER_HYBRID = HYBRID	/ for header_stanza

TAG = 7				/ a tag's characters, and its blank

/ header_read: check the header and spool it.  A bad one ends the program.
/ in:    nothing
/ out:   usable, ssh, hybrid and unusable count the stanzas: X25519's, ssh-ed25519's,
/        mlkem768x25519's and the rest
/ keeps: r2-r5
header_read:
	jsr	r5,save_regs
	jsr	pc,spool_start
	mov	$from_input,source
	jsr	pc,version
	clr	r3			/ r3 = 1 once there is a passphrase
	clr	r4			/ r4 = stanzas
1:	jsr	pc,stanza
	bcs	4f
	cmp	r4,$STANZAS
	blo	2f
	jsr	r5,die_data; <the header has more than 256 stanzas\0>; .even
2:	inc	r4
	cmp	r0,$OURS
	bne	3f
	inc	header_usable
	br	1b
3:	cmp	r0,$SSH
	bne	3f
	inc	header_ssh
	br	1b
3:	cmp	r0,$HYBRID
	bne	3f
	inc	header_hybrid
	br	1b
3:	inc	header_unusable
	cmp	r0,$SCRYPT
	bne	1b
	mov	$1,r3
	br	1b

4:	mov	r4,stanzas
	mov	at,r0			/ the MAC covers "---", but not the blank
	dec	r0
	jsr	pc,spool_end
	mov	$age_byte,source
	mov	$stated,r0
	jsr	pc,value
	tst	r4
	beq	5f
	tst	r3
	beq	6f
	cmp	r4,r3			/ that stanza must stand alone
	bne	5f
	mov	$header_no_passphrase,err_hint
	jsr	r5,die_data; <encrypted with a passphrase, which is not supported\0>; .even
5:	jmp	bad
6:	rts	pc

/ header_rewind: go back to the first stanza.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
header_rewind:
	jsr	pc,spool_rewind
	clr	at
	mov	stanzas,unread
	mov	$from_spool,source
	br	version

/ header_stanza: move on to the next stanza of a type.
/ in:    r0 = the type; r1 = 0, but for TAGGED r1 -> the tag and a blank
/ out:   its share and body are set; carry set if there is none
/ keeps: r2-r5
header_stanza:
	mov	r0,sought
	mov	r1,wanted
1:	sub	$1,unread
	blo	3f
	jsr	pc,stanza
	cmp	r0,sought
	bne	1b
3:	rts	pc

/ version: read the first line.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
version:
	jsr	r5,save_regs
	mov	$versions,r0
	jsr	pc,keyword
	bne	1f
	jmp	age_not_age
1:	cmp	r0,$MANGLED
	beq	1f
	bhi	2f
	rts	pc
1:	jsr	r5,die_data; <damaged by a change to CRLF; send it as binary or as armor\0>; .even
2:	tst	r3
	bmi	bad
	jsr	r5,die_data; <a newer format than age v1\0>; .even

/ stanza: read a stanza, or the "--- " that follows the last.
/ in:    nothing
/ out:   r0 = its type, or 0; if it may be tried, share and body are set; carry set at the end
/ keeps: r2-r5
stanza:
	jsr	r5,save_regs
	mov	$marks,r0
	jsr	pc,keyword
	beq	bad
	cmp	$STANZA,r0
	bcs	4f
	mov	$types,r0
	jsr	pc,keyword
	bmi	bad
	mov	r0,r4
	cmp	r4,$OURS
	beq	5f
	cmp	r4,$HYBRID
	bne	6f
	jsr	pc,hybrid_read_share
	bcc	7f
6:	cmp	r4,$SSH
	bne	1f
	jsr	pc,token
	mov	wanted,r0
	beq	1f
	cmp	r2,$TAG-1
	bne	1f
	mov	$header_word,r1
	inc	r2
	jsr	pc,mem_differ
	bcs	1f
	mov	$TAGGED,r4
5:	mov	$stanza_share,r0
	jsr	pc,value
7:	mov	$stanza_body,r0
	jsr	pc,value
	br	3f

1:	tst	r2			/ any other's arguments,
	beq	bad
	cmp	r3,$40
	bne	2f
	jsr	pc,token
	br	1b
2:	cmp	r3,$'\n
	bne	bad
2:	jsr	pc,base64_line		/   and its body
	cmp	r2,$COLUMNS
	beq	2b
3:	mov	r4,r0
	clc
4:	rts	pc

/ value: read 32 bytes in base64, and the end of their line.
/ in:    r0 -> room for them
/ out:   nothing
/ keeps: r2-r5
value:
	jsr	r5,save_regs
	mov	r0,r4
	jsr	pc,base64_line
	cmp	r2,$DIGITS
	bne	bad
	mov	r4,r0
	mov	$header_word,r1
	mov	$KEY_SIZE,r2
	jmp	mem_copy

/ base64_line: read and decode the rest of a line.
/ in:    nothing
/ out:   the bytes are in "header_word"; r2 = the characters that there were
/ keeps: r4, r5
base64_line:
	jsr	pc,token
	cmp	r3,$'\n
	bne	bad
	cmp	r2,$COLUMNS
	bhi	bad
	mov	$header_word,r0
	mov	r2,r1
	jsr	pc,base64_decode
	bcs	bad
	rts	pc

header_bad:
bad:	tst	ended
	beq	1f
	jsr	r5,die_data; <cut short in the header\0>; .even
1:	jsr	r5,die_data; <damaged: the header is malformed\0>; .even

/ keyword: read a token, and look it up with the character that ends it.
/ in:    r0 -> a table for classify
/ out:   as for both token and classify
/ keeps: r4, r5
keyword:
	mov	r0,-(sp)
	jsr	pc,token
	mov	$header_word,r0
	mov	(sp)+,r1
	jmp	text_classify

/ token: read visible characters, and the one after them.
/ in:    nothing
/ out:   r2 = how many, r3 = the one after, or -1 at the end; "header_word" holds the
/        first 64 and that one
/ keeps: r4, r5
token:
	clr	r2
1:	jsr	pc,header_byte
	mov	r0,r3
	cmp	r2,$COLUMNS
	bhi	3f
	movb	r0,header_word(r2)
3:	sub	$'!,r0
	cmp	r0,$'~-'!
	bhi	4f
	inc	r2
	br	1b
4:	rts	pc

/ header_byte: read a byte of the header.
/ in:    nothing
/ out:   r0 = 0..255., or -1 at the end
/ keeps: r2-r5
header_byte:
	jsr	pc,*source
	bcc	4b
	mov	$-1,r0
	mov	r0,ended
	rts	pc

/ from_input: read a byte, and spool it.
/ in:    nothing
/ out:   r0 = 0..255.; carry set at the end
/ keeps: r2-r5
from_input:
	jsr	pc,age_byte
	bcs	3f
	inc	total
	bne	1f
	jsr	r5,die_data; <the header is larger than 64 KB\0>; .even
1:	mov	at,r1
	cmp	r1,$SE_TEXT
	bne	2f
	mov	r0,-(sp)
	mov	r1,r0
	jsr	pc,spool_put
	mov	(sp)+,r0
	clr	r1
2:	movb	r0,spool_page(r1)
	inc	r1
	mov	r1,at
	clc
3:	rts	pc

/ from_spool: read a byte again.
/ in:    nothing
/ out:   r0 = 0..255., carry clear
/ keeps: r2-r5
from_spool:
	bic	$SE_TEXT,at
	bne	1f
	mov	r2,-(sp)
	jsr	pc,spool_next
	mov	(sp)+,r2
1:	mov	at,r1
	inc	at
	clr	r0
	bisb	spool_page(r1),r0
	rts	pc

/ header_verify: check the header's MAC.  A wrong one ends the program.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
header_verify:
	jsr	r5,save_regs
	jsr	pc,header_mac_begin
	jsr	pc,spool_rewind
1:	jsr	pc,spool_next
	beq	2f
	mov	$header_mac,r0
	mov	$spool_page,r1
	jsr	pc,sha256_update
	br	1b
2:	mov	$header_mac,r0
	mov	$header_word,r1
	jsr	pc,hmac_final
	mov	$header_word,r0
	mov	$stated,r1
	mov	$KEY_SIZE,r2
	jsr	pc,mem_differ
	bcs	3f
	rts	pc
3:	jsr	r5,die_data; <damaged: the header's MAC is wrong\0>; .even

/ header_mac_begin: start the HMAC of a header, with a key from stanza_file_key.
/ in:    nothing
/ out:   header_mac is its context
/ keeps: r2-r5
header_mac_begin:
	jsr	r5,save_regs
	mov	$deriving,r0
	jsr	pc,hkdf
	mov	$header_mac,r0
	mov	$header_word,r1
	mov	$KEY_SIZE,r2
	jmp	hmac_init

.data
header_no_passphrase: <age's scrypt wants 256 MB; see chacha -p\0>
.even
deriving:			/ for hkdf: result, secret, salt, info
	header_word;		KEY_SIZE
	stanza_file_key;	16.
	0;		0
	1f;		2f-1f
1:	<header>
2:
versions:
	.byte	CURRENT
header_version: <age-encryption.org/v1\n\0>
	.byte	MANGLED;	<age-encryption.org/v1\r\0>
	.byte	NEWER;		<age-encryption.org/\0>
	.byte	0;		<\0>
marks:	.byte	STANZA;		<-\> \0>
	.byte	MAC;		<--- \0>
	.byte	0;		<\0>
types:	.byte	OURS;		<X25519 \0>
	.byte	-1;		<X25519\n\0>
	.byte	SSH;		<ssh-ed25519 \0>
	.byte	HYBRID;		<mlkem768x25519 \0>
	.byte	HYBRID;		<mlkem768x25519\n\0>
	.byte	SCRYPT;		<scrypt \0>
	.byte	SCRYPT;		<scrypt\n\0>
	.byte	0;		<\0>
.even

.bss
header_usable: .=.+2
header_ssh: .=.+2
header_hybrid: .=.+2
header_unusable: .=.+2
stanzas: .=.+2			/ in all,
unread:	.=.+2			/   and since the last rewind
sought:	.=.+2			/ the type and
wanted:	.=.+2			/   the tag that header_stanza was given
source:	.=.+2			/ -> the routine that reads a byte
at:	.=.+2			/ the place in the spool's page
total:	.=.+2			/ bytes spooled
ended:	.=.+2
header_word: .=.+COLUMNS+2	/ a token that is read, or one to be written
stated:	.=.+KEY_SIZE		/ the MAC, as the header gives it
header_mac: .=.+HMAC_CTX
