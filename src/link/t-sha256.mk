OBJS = $(START) test/sha256.o test/records.o $(HASHES) $(BURN)
