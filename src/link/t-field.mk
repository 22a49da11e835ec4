OBJS = $(START) test/field.o test/records.o \
	prim/curve25519/invert.o prim/curve25519/field.o
