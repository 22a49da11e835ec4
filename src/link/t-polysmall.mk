OBJS = $(START) test/poly1305.o test/records.o \
	prim/poly1305/poly1305.o prim/poly1305/mul_1table.o prim/poly1305/mul_eis.o
