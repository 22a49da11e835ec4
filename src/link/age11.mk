# To fit in 56 KB beside the monitor, age11 takes the smaller Poly1305 table.
OBJS = $(START) cmd/age11/main.o cmd/age11/encrypt.o cmd/age11/decrypt.o \
	cmd/age11/keygen.o \
	format/agekeys.o format/ageheader.o format/agestanza.o format/agestream.o \
	format/agearmor.o format/armor.o format/bech32.o format/base64.o format/regroup.o \
	format/transit.o io/spool.o $(FRESH) $(IO) \
	$(X25519) $(HASHES) $(CHACHA) prim/aead.o \
	prim/poly1305.o prim/polysmall.o prim/polymul.o prim/digits.o prim/burn.o
