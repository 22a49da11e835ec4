OBJS = $(START) test/sha256.o test/records.o $(HASHES) prim/hash/pbkdf2.o $(BURN)
