"""The main routine: open the input and the output, run the job, and return an exit status."""

import os
from collections.abc import Sequence
from contextlib import closing

from chacha11.crypt import jobs, options
from chacha11.crypt.options import Mode, Options
from chacha11.errors import Error, UsageError
from chacha11.host import keys, streams
from chacha11.host.outcome import exit_status
from chacha11.host.paths import version


def main(argv: Sequence[str]) -> int:
    """Run the command, given the arguments that follow `crypt`."""
    return exit_status(lambda: _run(options.parse(argv)), jobs.say)


def _run(job: Options) -> int:
    if job.mode is Mode.HELP:
        streams.write("-", [options.USAGE.encode()])
    elif job.mode is Mode.VERSION:
        streams.write("-", [f"chacha11 {version()}\n".encode()])
    elif job.mode is Mode.MAKE_KEY:
        key = jobs.guest_key(job.cpu, job.hardware) if job.cpu else jobs.host_key()
        with closing(key) as made:
            streams.create_key_file(job.flags["-g"], made)
    elif job.mode is Mode.TEST and job.cpu:
        with closing(jobs.guest_test(job.cpu, job.hardware)) as verdict:
            streams.write("-", verdict)
    else:
        return _filter(job)
    return 0


def _filter(job: Options) -> int:
    key, key_file = b"", None
    if (key_name := job.flags.get("-k")) is not None:
        key = keys.read(key_name) if job.cpu else keys.load(key_name)
        key_file = None if keys.is_literal(key_name) else key_name
        if job.mode is Mode.RAW and keys.is_for_sealing(key):
            raise UsageError(
                f"{key_name}: a sealing key, which raw mode would give away; use another key"
            )
    on_screen = streams.is_terminal(job.target)
    with closing(streams.Source(job.source)) as source:
        streams.check_target(job.target, source, key_file)
        armored = job.mode is Mode.SEAL and ("-a" in job.flags or on_screen)
        screen_is_free = os.isatty(2) and not on_screen and not source.is_terminal
        if "-v" in job.flags or (job.cpu and screen_is_free):
            source.show_progress()
        if job.cpu:
            output = jobs.guest_filter(job.cpu, job, key, source, armored)
        elif job.mode is Mode.OPEN:
            output = jobs.unseal(key or jobs.keys_to_try(job, source), source)
        elif "-p" in job.flags:
            output = jobs.seal_with_passphrase(job, source, armored)
        else:
            output = jobs.seal(key, source, armored)
        try:
            with closing(output):
                # The next command of a pipeline asks its questions when its input comes.
                held = source.is_keyboard() and streams.is_pipe(job.target)
                chunks = [*output] if held else output
                streams.write(job.target, chunks, private=job.mode is not Mode.SEAL)
        except Error as error:
            opening = job.mode is Mode.OPEN
            if not source.is_pasting(opening):
                raise
            message = f"{error}; skipping to {'the END line or ' if opening else ''}^D"
            source.skip_paste(opening, lambda: jobs.say(message))
            return error.status
    return 0
