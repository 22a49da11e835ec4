# Leaks on purpose, to show that the tests for leaks can fail.
OBJS = $(START) test/leaky.o test/records.o $(BURN)
