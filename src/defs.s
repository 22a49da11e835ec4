/ Read before every source file, after one file of config/.
/
/ The calling convention: jsr pc,name.  Arguments go in r0, r1, r2 and so
/ on; results come back in r0 and r1; carry set means failure.  A routine
/ keeps r2-r5 unless its header says otherwise.  Numbers longer than a
/ word are stored low word first.  Tables live in .data, never in .text,
/ and the primitives own no writable memory, so they work in ROM, in split
/ I/D programs and inside signal handlers.

/ "No else" in as(1), so the opposites of the switches have names.
HASXOR = 1-PDP1120
NOEIS = 1-EIS

KEY_SIZE = 32.
TAG_SIZE = 16.
BLOCK_SIZE = 64.

/ A ChaCha context.  The cores use only the state and the rounds.
CC_KEY = 16.			/ the state: 4 words of constant, then the key,
CC_COUNTER = 48.		/   the counter and the nonce
CC_ROUNDS = 64.			/ 8, 12 or 20
CC_WIDTH = 66.			/ the counter's size, in PDP-11 words
CC_STOPS = 68.			/ 1 if the counter must not wrap around
CC_SPENT = 70.			/ 1 once it has
CC_LEFT = 72.			/ unused bytes at the end of ...
CC_SPARE = 74.			/ ... one block of keystream
CC_SIZE = 138.

/ The stack that chacha_blocks may use, and leave secrets in.
CC_STACK = 1760.+[PDP1120*288.]

/ A Poly1305 context.  It begins with h, the sum, as the multiplier keeps it.
PO_S = 20.			/ the key's second half
PO_FILL = 36.			/ bytes waiting in ...
PO_BLOCK = 38.			/ ... a partial block
PO_TABLE = 56.			/ multiples of r, the key's first half
PO_SIZE = PO_TABLE+[EIS*240.]+[NOEIS*9216.]

/ An AEAD context is one of each.
AE_POLY = CC_SIZE
AE_SIZE = AE_POLY+PO_SIZE

/ A sealed stream's context, and its messages.
SE_BLOCKS = AE_SIZE		/ two blocks of keystream
SE_SIZE = SE_BLOCKS+128.
SE_MAGIC = 8.
SE_HEADER = 24.
SE_TEXT = 4096.			/ the plaintext in a full message
SE_EXTRA = 17.			/ what sealing adds to it

/ The hashes' contexts; an X25519 field element, and a field routine's stack.
SHA256_CTX = 104.
HMAC_CTX = 168.
FE_SIZE = 32.+EIS+EIS
FE_STACK = 310.

/ Exit statuses.
EX_REFUSED = 1			/ the data
EX_USAGE = 2			/ or the key
EX_IO = 3

/ From 2.11BSD: error numbers, flags for open and flock, struct stat, the longest path.
ENOENT = 2
ENOMEM = 12.
EEXIST = 17.
EISDIR = 21.
EINVAL = 22.
ENOSPC = 28.
ELOOP = 62.
ENAMETOOLONG = 63.
O_WRONLY = 1
O_RDWR = 2
O_CREAT = 1000
O_EXCL = 4000
LOCK_EX = 2
LOCK_NB = 4
S_IFMT = 170000
ST_MODE = 4
ST_UID = 8.
ST_GID = 10.
ST_SIZE = 14.			/ high word first
ST_MTIME = 24.
ST_CTIME = 30.
ST_BYTES = 52.
PATH_SIZE = 256.
