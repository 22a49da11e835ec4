"""The main routine: load the key, open the line, run the job, and return an exit status."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from chacha11.errors import Error, RefusedError, UsageError, file_errors
from chacha11.host import keys, streams
from chacha11.host.outcome import exit_status
from chacha11.host.paths import version
from chacha11.host.stdio import note
from chacha11.line import asking, login, options
from chacha11.line.answerer import Answerer
from chacha11.line.caller import Call, calling
from chacha11.line.failures import JobError
from chacha11.line.folder import Folder
from chacha11.line.handshake import NoiseParams
from chacha11.line.moving import Mover
from chacha11.line.opening import opened
from chacha11.line.options import Options
from chacha11.line.ports import Port
from chacha11.line.serving import Server
from chacha11.line.sharing import NOT_ROOT
from chacha11.line.terminal import OwnTerminal
from chacha11.line.user import Keyboard, Screen, one_line

_INPUT, _OUTPUT, _ERRORS = 0, 1, 2
_ERROR_SCREEN = Screen(_ERRORS, "standard error")

_Report = Callable[[str], None]


def main(argv: Sequence[str]) -> int:
    """Run the command, given the arguments that follow `line`."""
    with ExitStack() as last:  # unwound after any error has been printed
        return exit_status(lambda: _run(options.parse(argv), last), note)


def _run(given: Options, last: ExitStack) -> int:
    if given.job in ("-h", "-V"):
        text = options.USAGE if given.job == "-h" else f"chacha11 {version()}\n"
        streams.write("-", [text.encode()])
        return 0
    key = keys.load(key_name := given.flags["-k"])
    folder = Folder(_directory(given), key, None if keys.is_literal(key_name) else key_name)
    if {"-a", "-f"} <= given.flags.keys() and folder.is_root():
        raise UsageError(NOT_ROOT)
    params = NoiseParams.from_key(key)
    held: list[str] = []  # a caller's messages, held while they would mix with its frames
    try:
        with opened(given.line, given.speed) as port:
            if isinstance(port, OwnTerminal):
                if keys.is_literal(key_name):
                    raise UsageError("that key has crossed the line; put a new one in a file")
                if not given.job and login.is_exposed(port.source):
                    last.enter_context(login.hangup_after(port.source))
            quiet = _ERRORS in port.carries
            if given.job:
                return _call(given, port, params, folder, held.append if quiet else note)
            server, stay = _server(given, port, folder), "-a" in given.flags
            Answerer(port, params, server, (lambda _: None) if quiet else note).run(stay)
            return 0
    finally:
        for message in held:
            note(message)


def _directory(given: Options) -> Path:
    if (name := given.flags.get("-d")) is not None:
        with file_errors(name):
            os.stat(name and f"{name}/.")
    return given.directory


def _server(given: Options, port: Port, folder: Folder) -> Server:
    unattended = given.tty or port.carries & {_INPUT, _OUTPUT}
    return Server(
        given.timing,
        folder if "-f" in given.flags else None,
        "-x" in given.flags,
        None if unattended else (Keyboard(_INPUT), Screen(_OUTPUT)),
        given.directory,
    )


def _call(given: Options, port: Port, params: NoiseParams, folder: Folder, report: _Report) -> int:
    output = Screen(_OUTPUT) if given.line else _ERROR_SCREEN
    if given.job == "-t" and port.carries & {_INPUT, _OUTPUT}:
        raise UsageError("-t: talk would cross the line in clear; name another line with -l")
    if given.job == "-c" and port.carries & {output.fd, _ERRORS}:
        raise UsageError("-c: the output would cross the line in clear; redirect it")
    if given.job == "-c" and _INPUT not in port.carries and _has_input(given.timing.poll_interval):
        raise UsageError("-c carries no input; put a file with -p, or add </dev/null")
    with calling(port, params, given.timing) as call:
        if not given.files:
            return _run_or_talk(given, call, output, report)
        progress = os.isatty(_ERRORS) and _ERRORS not in port.carries
        mover = Mover(call, folder, report, progress)
        move = mover.put if given.job == "-p" else mover.get
        return 0 if move(given.files) else RefusedError.status


def _has_input(wait: float) -> bool:
    """Whether standard input is a file or a pipe that has data, or has not yet ended."""
    keyboard = Keyboard(_INPUT)
    if keyboard.is_terminal:
        return False
    with suppress(Error):  # nohup leaves an input that cannot be read
        keyboard.read(1, wait)
        return not keyboard.ended
    return False


def _run_or_talk(given: Options, call: Call, output: Screen, report: _Report) -> int:
    try:
        if given.job == "-c":
            return asking.run(call, given.command, output, _ERROR_SCREEN)
        asking.talk(call, Keyboard(_INPUT), output)
    except JobError as failure:
        report(f"{one_line(given.command) if given.job == '-c' else 'talk'}: {failure}")
        return RefusedError.status
    return 0
