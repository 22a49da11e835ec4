/ The map of the monitor, and the constants that its files share.
/
/	0	the program's jump, then the vectors
/	400	the program; between programs, the shell's scratch areas
/		the shell, which a program and its stack overwrite
/	annex	the shell's top, which stays if a program leaves room: the annex,
/		  the loader and the second line's ring.  The stack is then below it
/		the stack, which the monitor shares with the program
/	top	the words of the command line
/		the kernel, which stays, and ends where memory ends
/
/ The monitor is linked at 0 and runs anywhere: it reaches its code and its
/ variables relative to pc, and adds "mon_offset" to any address that it takes.
/ So it cannot use jbr and its kin, whose long forms are absolute.
/
/ A routine fails by an instruction such as fail_EIO, which does not return but
/ ends the system call or the command.  Carry only answers a question.

/ Scratch areas.
.globl	WORK, COMMAND, ARGV, TEXT, TEXT2, CHUNK, LINE
COMMAND	= 400			/ the line that was typed
ARGV	= 1000			/ its words, ending in 0
WORK	= 3400			/ the shell's spare slot and block buffer; setup lies below
TEXT	= 4600			/ a line of output, or a chunk of a file
TEXT2	= 10600			/ a chunk of another file
CHUNK	= 4000			/ the size of both
LINE	= 256.			/ the longest line, with its newline

/ A slot describes an open file.  Descriptor n is slot n.
.globl	f_kind, f_may, f_state, f_head, f_room, f_mode, f_size, f_pos, f_name
.globl	SLOT, NSLOT, NAMELEN, MAYREAD, MAYWRITE, NEW, CHANGED, REPLACES, NEW_FILE
.globl	REPLACEMENT
f_kind	= 0			/ a row of device.s, or 0 if the slot is unused;
				/   the kernel writes (r4), which is shorter
f_may	= 2			/ a byte: MAYREAD and MAYWRITE; 0 once closed
f_state	= 3			/ a byte: NEW, CHANGED and REPLACES
f_head	= 4			/ the header's block; 0 until the file has room
f_room	= 6			/ its blocks, the header included
f_mode	= 10
f_size	= 12			/ 2 words
f_pos	= 16			/ 2 words
f_name	= 22			/ empty once unlinked
NAMELEN	= 64.			/ with the NUL
SLOT	= f_name+NAMELEN
NSLOT	= 7

MAYREAD	= 1
MAYWRITE = 2
NEW	= 1			/ still inside free space: a crash forgets it
CHANGED	= 2			/ its header has yet to be written
REPLACES = 4			/ an older file has its name
NEW_FILE = NEW+CHANGED
REPLACEMENT = NEW_FILE+REPLACES

/ 2.11BSD's flags for open.
.globl	O_CREAT, O_TRUNC, O_EXCL, O_REPLACE
O_WRONLY = 1
O_CREAT	= 1000
O_TRUNC	= 2000
O_EXCL	= 4000
O_REPLACE = O_WRONLY+O_CREAT+O_TRUNC

/ The keyboard's ring.
.globl	RING, RING_HALF, RING_WRAP
RING	= 1024.
RING_HALF = RING\/2
RING_WRAP = -RING

/ The second line's.
.globl	LINE_RING, LINE_WRAP
LINE_RING = 512.
LINE_WRAP = -LINE_RING

/ Each of these is a sys instruction, with 2.11BSD's number for an error.
.globl	fail_ENOENT, fail_EIO, fail_ENXIO, fail_ENOEXEC, fail_EBADF
.globl	fail_EACCES, fail_EFAULT, fail_EEXIST, fail_EISDIR, fail_EINVAL
.globl	fail_EMFILE, fail_ENOTTY, fail_ETXTBSY, fail_EFBIG, fail_ENOSPC
.globl	fail_ESPIPE, fail_EROFS, fail_ENAMETOOLONG, fail_ENOSYS
SYS = 104400
fail_ENOENT = SYS+2.
fail_EIO = SYS+5.
fail_ENXIO = SYS+6.
fail_ENOEXEC = SYS+8.
fail_EBADF = SYS+9.
fail_EACCES = SYS+13.
fail_EFAULT = SYS+14.
fail_EEXIST = SYS+17.
fail_EISDIR = SYS+21.
fail_EINVAL = SYS+22.
fail_EMFILE = SYS+24.
fail_ENOTTY = SYS+25.
fail_ETXTBSY = SYS+26.
fail_EFBIG = SYS+27.
fail_ENOSPC = SYS+28.
fail_ESPIPE = SYS+29.
fail_EROFS = SYS+30.
fail_ENAMETOOLONG = SYS+63.
fail_ENOSYS = SYS+78.

/ Addresses that are taken often.  setup adds the distance to each.
.globl	mon_offset, mon_top, clock_register, kbd_spins, kbd_ring, mon_stdin, mon_stdout
.globl	mon_slots_end
mon_offset: 0
mon_top: mon_resident-LINE
clock_register: clock_absent
kbd_ring:
	characters
mon_stdin:
	slots
mon_stdout: slots+SLOT
mon_slots_end: slots+[NSLOT*SLOT]

.bss

/ Routines that the kernel calls, which are the annex's while it is there.
.globl	mon_hooks, HOOKS, mon_call_hook, mon_device_hook, mon_stop_hook
HOOKS	= 3
mon_hooks:
mon_call_hook: .=.+2		/ as dispatch
mon_device_hook: .=.+2		/ as device, for open
mon_stop_hook: .=.+2		/ when a program has ended

slots:	.=.+[NSLOT*SLOT]
kbd_spins: .=.+16.		/ see kbd_getc
characters: .=.+RING
