# The RK05 pack's boot area: text only, written from block 0.

BUILDS = 1120
OBJS = monitor/media/rk05.o $(MON_SETUP) $(MON_SHELL) $(MON_KERNEL) monitor/drives/rk11.o
