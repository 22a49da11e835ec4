BUILDS = eis
OBJS = lib/*.s format/sealed/messages.o $(X25519) $(HASHES) $(CHACHA) $(POLY) prim/aead.o \
	prim/util/bytes.o prim/util/mix.o prim/util/saveregs.o $(BURN)
