# Objects that several programs share.  Read before each NAME.mk.

# The ChaCha core: fast or small.
CORE = fast

# Every program begins with these, in this order.
START = sys/start.o sys/sys.o prim/keep.o prim/bytes.o

# The primitives.  Each of polytable.o and polymul.o is empty where the other
# serves.  X25519, HASHES and IO need prim/burn.o.
CHACHA = prim/stream.o prim/$(CORE).o
POLY = prim/poly1305.o prim/polytable.o prim/polymul.o
X25519 = prim/x25519.o prim/field.o
HASHES = prim/hkdf.o prim/hmac.o prim/sha256.o prim/sha256block.o prim/sha256k.o

# What a command needs to take flags, read, write and fail.
IO = io/exit.o io/report.o io/errno.o io/text.o io/flags.o io/file.o \
	io/input.o io/progress.o io/output.o io/draft.o io/record.o io/terminal.o \
	io/paste.o io/classify.o

# Values that never repeat.  They need CHACHA, POLY and IO.
FRESH = io/chain.o io/seed.o io/fresh.o

CHACHA_COMMAND = $(START) cmd/chacha/main.o cmd/chacha/seal.o cmd/chacha/open.o \
	cmd/chacha/raw.o cmd/chacha/keygen.o cmd/chacha/stir.o cmd/chacha/selftest.o \
	format/sealed.o format/key.o format/armor.o format/unarmor.o format/transit.o \
	io/dice.o $(FRESH) $(IO) $(CHACHA) $(POLY) prim/digits.o prim/burn.o
