changecom(`/')dnl
/ The parts of their answers that the Unix systems share.

include(`sys/unix/defs.m4')
include(`sys/unix/environ.m4')
include(`sys/unix/names.m4')
include(`sys/unix/status.m4')
include(`sys/unix/errors.m4')
