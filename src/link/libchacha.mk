BUILDS = eis
OBJS = lib/c_stream.o lib/c_poly1305.o lib/c_aead.o lib/c_sealed.o \
	lib/c_x25519.o lib/c_sha256.o lib/from_c.o $(X25519) $(HASHES) \
	format/sealed/messages.o prim/aead.o $(CHACHA) prim/poly1305/poly1305.o prim/poly1305/mul_eis.o \
	prim/util/bytes.o prim/util/saveregs.o prim/util/burnstack.o
