"""Waits for events in a guest. `checkout.eventually` polls for those on the host."""

import re
from unittest import mock

from support.checkout import eventually

# For 2.11BSD's shell. A file's date counts whole seconds, so this makes the next one differ.
# It sleeps, since the clock of a simulator that has been idle runs ten times slow while it is busy.
NEXT_SECOND = 'now=`date`; while test "$now" = "`date`"; do sleep 1; done'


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


def hurried(older, script, files):
    """`older.sh`, for a script that sleeps. In short steps the guest's clock outruns the host's."""
    unix, shown = older.unix, ""
    usual = unix.shell

    def is_done():
        nonlocal shown
        shown += re.sub(r"^step \d+\n|\nStep expired.*\n", "", unix.console.command("step 400000"))
        return "<done>\n# " in shown

    def shell(line, timeout=120):
        if "script" not in line:
            return usual(line, timeout)
        with unix.running() as console:
            console.send(f"{line}; echo '<do''ne>'")
            console.expect(b"ne>'")
            console.stop()
            for register in "buf 15", "done 1", "int 1":  # a Return, with the machine stopped
                console.command(f"deposit tti {register}")
            eventually(is_done, timeout)
            console.start()
        return shown

    with mock.patch.object(unix, "shell", shell):
        return older.sh(script, files=files)
