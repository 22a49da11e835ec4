/ Read before every source file, and in prim/ and test/ after config/BUILD.s.
/
/ The calling convention: jsr pc,name.  Arguments go in r0, r1, r2 and so
/ on; results come back in r0 and r1; carry set means failure.  A routine
/ keeps r2-r5 unless its header says otherwise.  Numbers longer than a
/ word are stored low word first.  Tables live in .data, never in .text,
/ and the primitives own no writable memory, so they work in ROM, in split
/ I/D programs and inside signal handlers.

KEY_SIZE = 32.
KEY_MARK = 14.			/ the line that keeps a key file from raw mode
KEY_WORK = 4112.		/ the room in which one is read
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

/ A Poly1305 context.  It begins with h, the sum, as the multiplier keeps it.
PO_S = 20.			/ the key's second half
PO_FILL = 36.			/ bytes waiting in ...
PO_BLOCK = 38.			/ ... a partial block
PO_TABLE = 56.			/ multiples of r, the key's first half
PO_SIZE = PO_TABLE+240.		/ with the least table; see the workspace

/ An AEAD context is one of each.
AE_POLY = CC_SIZE
AE_SIZE = AE_POLY+PO_SIZE

/ A sealed stream's context, and its messages.
SE_ROOM = CC_SIZE		/ for poly_init; 0 unless the owner sets it
SE_BLOCKS = SE_ROOM+2		/ two blocks of keystream
SE_POLY = SE_BLOCKS+128.
SE_SIZE = SE_POLY+PO_SIZE
SE_MAGIC = 8.
SE_PHRASE = 'p-'1		/ from sealed_version, for a file under a passphrase
SE_HEADER = 24.
SE_TEXT = 4096.			/ the plaintext in a full message
SE_EXTRA = 17.			/ what sealing adds to it

/ The hashes' contexts; and the stack that they and X25519's field take.
SHA256_CTX = 104.
SHA256_COUNT = 32.		/   where that has the bytes so far, in 64 bits,
SHA256_BLOCK = 40.		/   and the last of them
SHA512_CTX = 200.
SHA512_COUNT = 64.		/   where that has the bytes so far, in 64 bits
HMAC_CTX = 168.
PBKDF2_CTX = HMAC_CTX+160.
SHA256_STACK = 570.		/ what sha256_block leaves below sp
SHA512_STACK = 740.		/   and sha512_block
FE_STACK = 600.			/ under the curve's frame
STORED_POINT = 128.		/ from one point to the next, in a list for ed25519_sum

/ SHA-3's context.  A function is named by its rate, and in the high byte its input's suffix.
KECCAK_STATE = 200.
SHA3_RATE = 370.
SHA3_SUFFIX = 372.
SHA3_CTX = 374.
SHA3_224 = 3000+144.
SHA3_256 = 3000+136.
SHA3_384 = 3000+104.
SHA3_512 = 3000+72.
SHAKE128 = 17400+168.
SHAKE256 = 17400+136.

/ ML-KEM-768.
MLKEM_SEED = 64.
MLKEM_PRIVATE = 2400.
MLKEM_PUBLIC_AT = 1152.		/   where that holds the public key
MLKEM_PUBLIC = 1184.
MLKEM_CIPHERTEXT = 1088.
MLKEM_STACK = 3800.

/ The ChaCha board's first register, and the one in which it gives its name.
CP11 = 164400
CPID = CP11+10
CP11_NAME = "CP

/ Exit statuses.
EX_REFUSED = 1			/ the data
EX_USAGE = 2			/ or the key
EX_IO = 3

/ A Noise handshake's state, a key with its nonce, and the most bytes in a line's message.
NOISE_STATE = 110.
NOISE_CIPHER = 44.
LINE_PIECE = 172.
LOWER_CASE = 'a-'A		/ the bit that tells a message's letter from its capital

/ An SSH key that has been read: a record of words, which point into the text that it came from.
SSH_KEY = 0			/ the public key's 32 bytes
SSH_COMMENT = 2			/ a string, perhaps empty
SSH_SECRET = 4			/ of a private key: the seed, and the public key after it
SSH_TYPE = 6			/ of a line: the name of a type other than Ed25519, or 0;
SSH_FIELDS = 8.			/   a count of the fields before the type;
SSH_FIRST = 10.			/   and if there are any, the first of them
SSH_LAST = 12.			/   and the last
SSH_RECORD = 14.
SSH_HEAD = 23.			/ the bytes before a public key's 32: in a string,
SSH_BARE_HEAD = 19.		/   and bare

/ An SSH signature, likewise.
SIG_KEY = 0			/ the public key's 32 bytes
SIG_VALUE = 2			/ Ed25519's 64
SIG_NAMESPACE = 4		/ bytes with no NUL after them,
SIG_NAMESPACE_SIZE = 6		/   and their count
SIG_DIGEST_SIZE = 8.		/ 64 for SHA-512, or 32 for SHA-256
SIG_RECORD = 10.

/ A file's description, from sys_describe.
F_ID = 0			/ 2 words, which no other file has
F_KIND = 4
F_RIGHTS = 6			/ the nine bits of chmod(1)
F_OWNER = 8.			/ the user, and the group
F_SIZE = 12.			/ 2 words
F_STAMP = 16.			/ 2 words, which change when the file does
F_BYTES = 20.

K_PLAIN = 0			/ the kinds: a file that can be read twice,
K_DIRECTORY = 1
K_DEVICE = 2			/   one that may move a record at a time,
K_STREAM = 3			/   and any other, such as a pipe

/ A terminal's modes, as in a struct sgttyb.  Where there is no RAW, CBREAK gives
/ each key as it comes.
T_CBREAK = 2
T_LCASE = 4
T_ECHO = 10
T_CRMOD = 20
T_RAW = 40

PROTECTED = 6			/ in io/secrets.m4: a file's F_ID, and its complaint

OUT_BUFFER = 512.		/ in io/output.m4,
OUT_ROOM = OUT_BUFFER+66.	/   with the line that may be placed past its end

PATH_SIZE = 256.
