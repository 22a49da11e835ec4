# The stand-alone pack's boot area: text only, written from block 0.
# The order matters.  What precedes trap.o runs once and is thrown away;
# the rest, as far as last.o, moves to the top of memory.

BUILDS = 1120

OBJS = monitor/media/rk05.o monitor/kernel/setup.o monitor/kernel/builds.o \
	monitor/kernel/trap.o monitor/kernel/layout.o \
	monitor/dev/keyboard.o monitor/dev/console.o monitor/kernel/device.o monitor/dev/rk11.o \
	monitor/files/tar.o monitor/files/space.o monitor/files/name.o monitor/files/bytes.o \
	monitor/kernel/calls.o monitor/shell/text.o monitor/shell/parse.o monitor/shell/prompt.o \
	monitor/shell/load.o monitor/shell/builtin.o monitor/shell/squeeze.o \
	prim/util/saveregs.o prim/util/bytes.o monitor/kernel/last.o
