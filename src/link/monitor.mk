# The stand-alone pack's boot area: text only, written from block 0.
# The order matters.  What precedes trap.o runs once and is thrown away;
# the rest, as far as last.o, moves to the top of memory.

BUILDS = 1120

OBJS = monitor/boot.o monitor/setup.o monitor/examine.o \
	monitor/trap.o monitor/layout.o \
	monitor/keyboard.o monitor/console.o monitor/device.o monitor/rk.o \
	monitor/tar.o monitor/space.o monitor/name.o monitor/file.o \
	monitor/calls.o monitor/text.o monitor/parse.o monitor/shell.o \
	monitor/load.o monitor/builtin.o monitor/squeeze.o \
	prim/keep.o prim/bytes.o monitor/last.o
