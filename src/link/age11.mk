# To fit in 56 KB beside the monitor, age11 takes the smaller Poly1305 table.
OBJS = $(START) cmd/age11/main.o cmd/age11/encrypt.o cmd/age11/decrypt.o \
	cmd/age11/keygen.o \
	format/age/keys.o format/age/header.o format/age/stanza.o format/age/payload.o \
	format/age/armor.o format/text/armor.o format/text/bech32.o format/text/base64.o \
	format/text/regroup.o format/text/transit.o io/spool.o $(RANDOM) $(IO) \
	$(X25519) $(HASHES) $(CHACHA) prim/aead.o \
	prim/poly1305/poly1305.o prim/poly1305/mul_1table.o prim/poly1305/mul_eis.o \
	prim/util/digits.o prim/util/burnstack.o
