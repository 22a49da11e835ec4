OBJS = $(START) test/x25519.o test/records.o $(X25519) $(BURN)
