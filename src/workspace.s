/ Read after defs.s.  The workspace is the one block of memory that is used for several
/ things in turn.  It has one owner at a time: to take it spoils what the last one left.
/ Only an owner's files may name it, and a test holds them to this table.  Each says
/ ".comm workspace,SIZE" for what it needs, and ld(1) gives it the largest.
/
/ owner		from, and until				files
/ prompt	a tape's line is typed; a job starts	cmd/tape/prompt
/ key		key_read is called; it returns		cmd/line11/main
/ key file	it is opened, or a key is spelt; it	format/age/keyfile
/		  is closed, or that is written
/ random	a routine of random/ is called; it	random/pool random/seedfile
/		  returns.  For chacha -s, the		random/dice lib/c_files
/		  whole job				cmd/common/seed
/ passphrase	it is asked for; it is stretched	cmd/chacha/passphrase/*
/ field		X25519 starts; a key is wrapped		format/age/stanza
/ stream	its context is set up; the last		cmd/chacha/open cmd/chacha/raw
/		  message is done			cmd/chacha/seal cmd/chacha/selftest
/							cmd/age11/encrypt format/age/payload
/							io/polyroom
/ signing	sig11 hashes, computes on the curve,	cmd/sig11/message cmd/sig11/private
/		  or spells an answer; that is done	cmd/sig11/sign cmd/sig11/check
/ noise		a routine of it is called; it returns	format/line/noise
/ scan		a file is searched for a key; the	cmd/line11/secret cmd/line11/sending
/		  answer is known
/ frame		it is encoded; it has been written	format/line/frame
/ reply		a refusal comes; it is shown		cmd/line11/caller
/ nobody	a call has ended; all is wiped		cmd/line11/answerer
/ child		it is forked; it runs the command	sys/research/v6spawn
/ transfer	a file's first byte is moved; its	cmd/line11/transfer
/		  last is.  This one has only what
/		  lies past LINE_SHARED, which the
/		  owners between them leave alone.
/		  Its line of progress is one of them

/ random: after a ChaCha context.  unique_value's hash lies past that too, and is begun only
/ when the seed is done with.
SEED_PATH = CC_SIZE
DICE_SAMPLE = SEED_PATH+PATH_SIZE
SEED_BYTES = DICE_SAMPLE+100.
SEED_END = SEED_BYTES+KEY_SIZE+2

/ passphrase: that itself comes first.
PHRASE_ROOM = 256.

/ stream: the context's Poly1305 table comes last, at most so far in.  A multiplier with a
/ larger one makes room for it, and one with two sizes of table has either at WORK_ROOM.
WORK_TABLE = SE_POLY+PO_TABLE
WORK_ROOM = WORK_TABLE+4
WORK_SHORT = WORK_ROOM+1152.	/ the end of the smaller

/ transfer
LINE_SHARED = 2064.
