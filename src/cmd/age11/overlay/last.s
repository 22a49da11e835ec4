/ The end of the overlay; see first.s.

.globl	overlay_run

/ overlay_run: do a job, which may leave nothing of main to return to, and exit.
/ in:    r0 -> the job's routine
/ out:   does not return
/ keeps: nothing
overlay_run:
	jsr	pc,(r0)
	clr	r0
	jmp	exit_clean
