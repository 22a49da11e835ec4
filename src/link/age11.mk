# To fit in 56 KB beside the monitor, age11 takes the smaller Poly1305 table.
MULTIPLIER = $(LEAN_MULTIPLIER)
OBJS = $(START) cmd/age11/*.s format/age/*.s $(TEXT) \
	format/text/bech32.o format/text/regroup.o \
	io/spool.o io/patience.o $(RANDOM) $(IO) $(X25519) $(HASHES) \
	$(CHACHA) $(POLY) prim/aead.o
