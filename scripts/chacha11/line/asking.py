"""The caller's jobs of running a command and of talking."""

from chacha11.line.caller import Call
from chacha11.line.failures import JobError
from chacha11.line.messages import DATA, EMPTY, END, NO, RUN, STATUS, TALK, WARNING, content, expect
from chacha11.line.user import Keyboard, Screen, one_line


def accepted(reply: bytes) -> bytes:
    """A reply, unless it is a refusal."""
    if reply.startswith(NO):
        raise JobError(f"the far end says: {one_line(reply[1:])}")
    return reply


def run(call: Call, command: bytes, output: Screen, errors: Screen) -> int:
    """Run a command at the far end, and return its exit status."""
    expect(accepted(call.ask(RUN + command)), EMPTY)
    while not (reply := accepted(call.ask(EMPTY))).startswith(STATUS):
        if reply.startswith(WARNING):
            errors.pass_on(content(reply, WARNING))
        elif reply != EMPTY:
            output.pass_on(content(reply, DATA))
    return content(reply, STATUS, 1)[0]


def talk(call: Call, keyboard: Keyboard, screen: Screen) -> None:
    expect(accepted(call.ask(TALK)), EMPTY)
    reply = EMPTY
    while True:
        wait = call.timing.poll_interval if reply == EMPTY else 0
        if not keyboard.ended and (text := keyboard.read(call.payload.size, wait)):
            expect(reply := accepted(call.ask(DATA + text)), EMPTY)
            continue
        reply = accepted(call.ask(EMPTY))
        if reply == END or (reply == EMPTY and keyboard.ended):
            return
        if reply != EMPTY:
            screen.show(content(reply, DATA))
