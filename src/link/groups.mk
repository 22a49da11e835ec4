# Objects that several programs share.  Read before each NAME.mk.

# The ChaCha core: fast or small.
CORE = fast

# Every program begins with these, in this order.
START = sys/start.o sys/sys.o prim/util/saveregs.o prim/util/bytes.o

# The primitives.  Each of mul_2tables.o and mul_eis.o is empty where the other
# serves.  X25519, HASHES and IO need prim/util/burnstack.o.
CHACHA = prim/chacha/stream.o prim/chacha/core_$(CORE).o
POLY = prim/poly1305/poly1305.o prim/poly1305/mul_2tables.o prim/poly1305/mul_eis.o
X25519 = prim/curve25519/x25519.o prim/curve25519/field.o
HASHES = prim/hash/hkdf.o prim/hash/hmac.o prim/hash/sha256.o prim/hash/sha256block.o prim/hash/sha256k.o

# What a command needs to take flags, read, write and fail.
IO = io/exit.o io/report.o io/errno.o io/text.o io/flags.o io/file.o \
	io/input.o io/progress.o io/output.o io/draft.o io/record.o io/terminal.o \
	io/paste.o io/classify.o

# Values that never repeat.  They need CHACHA, POLY and IO.
RANDOM = random/pool.o random/seed.o random/unique.o

CHACHA_COMMAND = $(START) cmd/chacha/main.o cmd/chacha/seal.o cmd/chacha/open.o \
	cmd/chacha/raw.o cmd/chacha/keygen.o cmd/chacha/stir.o cmd/chacha/selftest.o \
	format/sealed/messages.o format/sealed/keyfile.o format/text/armor.o format/sealed/unarmor.o format/text/transit.o \
	random/dice.o $(RANDOM) $(IO) $(CHACHA) $(POLY) prim/util/digits.o prim/util/burnstack.o
