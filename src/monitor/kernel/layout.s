/ The map of the monitor, and the constants that its files share.
/
/	0	the program's jump, then the vectors
/	400	the program; between programs, the shell's scratch areas
/		the stack, which the monitor shares with the program
/	top	the words of the command line
/		the monitor, ending where memory ends
/
/ The monitor is linked at 0 and runs anywhere: it reaches its code and its
/ variables relative to pc, and adds "moved" to any address that it takes.
/ So it cannot use jbr and its kin, whose long forms are absolute.
/
/ A routine "fails" by jsr r5,fail, which does not return to the caller but
/ ends the system call or the command.  Carry only answers a question.

/ Scratch areas.
.globl	ARGV, TEXT, TEXT2, CHUNK, LINE
ARGV	= 4000			/ the command's words, ending in 0
TEXT	= 5000			/ a line of output, or a chunk of a file
TEXT2	= 11000			/ a chunk of another file
CHUNK	= 4000			/ the size of both
LINE	= 256.			/ the longest line, with its newline

/ A slot describes an open file.  Descriptor n is slot n.
.globl	f_kind, f_may, f_state, f_head, f_room, f_mode, f_size, f_pos, f_name
.globl	SLOT, NSLOT, NAMELEN
f_kind	= 0			/ FILE, a device, or 0 if the slot is unused
f_may	= 2			/ MAYREAD and MAYWRITE; 0 once closed
f_state	= 4			/ NEW, CHANGED and REPLACES
f_head	= 6			/ the header's block; 0 until the file has room
f_room	= 10			/ its blocks, the header included
f_mode	= 12
f_size	= 14			/ 2 words
f_pos	= 20			/ 2 words
f_name	= 24			/ empty once unlinked
NAMELEN	= 64.			/ with the NUL
SLOT	= f_name+NAMELEN
NSLOT	= 7

.globl	FILE, TTY, MAYREAD, MAYWRITE, NEW, CHANGED, REPLACES
FILE	= 2			/ kinds index the tables in device.s
TTY	= 4
MAYREAD	= 1
MAYWRITE = 2
NEW	= 1			/ still inside free space: a crash forgets it
CHANGED	= 2			/ its header has yet to be written
REPLACES = 4			/ an older file has its name

/ The archive fills the pack from the second cylinder to its two end blocks.
.globl	FIRST, LIMIT
FIRST	= 24.
LIMIT	= 4870.

/ 2.11BSD's flags for open, and its error numbers.
.globl	O_CREAT, O_TRUNC, O_EXCL, O_REPLACE
O_WRONLY = 1
O_CREAT	= 1000
O_TRUNC	= 2000
O_EXCL	= 4000
O_REPLACE = O_WRONLY+O_CREAT+O_TRUNC

.globl	ENOENT, EIO, ENXIO, ENOEXEC, EBADF, ENOMEM, EACCES, EFAULT, EEXIST
.globl	EISDIR, EINVAL, EMFILE, ENOTTY, ETXTBSY, EFBIG, ENOSPC, ESPIPE, EROFS
.globl	ENAMETOOLONG, ENOSYS
ENOENT	= 2.
EIO	= 5.
ENXIO	= 6.
ENOEXEC	= 8.
EBADF	= 9.
ENOMEM	= 12.
EACCES	= 13.
EFAULT	= 14.
EEXIST	= 17.
EISDIR	= 21.
EINVAL	= 22.
EMFILE	= 24.
ENOTTY	= 25.
ETXTBSY	= 26.
EFBIG	= 27.
ENOSPC	= 28.
ESPIPE	= 29.
EROFS	= 30.
ENAMETOOLONG = 63.
ENOSYS	= 78.

/ Addresses that are taken often.  setup adds the distance to each.
.globl	moved, top, buffer, stdin, stdout, spare
moved:	0
top:	resident-LINE
buffer:	block
stdin:	slots
stdout:	slots+SLOT
spare:	slots+[NSLOT*SLOT]	/ the last address, and no descriptor's slot

.bss
block:	.=.+512.
slots:	.=.+[NSLOT+1*SLOT]
