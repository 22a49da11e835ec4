"""Waits for events in a guest. `checkout.eventually` polls for those on the host."""

from support.checkout import eventually

# For 2.11BSD's shell. A file's date counts whole seconds, so this makes the next one differ.
NEXT_SECOND = 'now=`date`; while test "$now" = "`date`"; do :; done'


def until_blocked(pid_file):
    """For 2.11BSD's shell: wait until a process sleeps for input or a lock.

    A sleep for the disk has a priority below 25.
    """
    listed = f"ps l`cat {pid_file}` | awk '/ S / && $7 > 25'"
    return f"until test -s {pid_file} && {listed} | grep -s S; do :; done"


def with_pid(pid_file, command):
    return f"sh -c 'echo $$ >{pid_file}; exec {command}'"


def await_idle(console):
    """Let a running machine go on until its CPU has nothing to do."""

    def is_idle():
        console.stop()
        idle = console.is_idle()
        console.start()
        return idle

    eventually(is_idle)
