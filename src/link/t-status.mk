# Reports how a command ended, where the shell cannot.
BUILDS = 1140
OBJS = test/status.o
