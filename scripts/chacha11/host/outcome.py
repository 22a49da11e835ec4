"""How the twins of the PDP-11's commands end."""

from collections.abc import Callable

from chacha11.errors import Error
from chacha11.host import signals, stdio


def status_of(command: Callable[[], int], say: Callable[[str], None]) -> int:
    """Run it. An error or an interrupt becomes one line for `say`, and an exit status."""
    stdio.guard()
    try:
        with signals.interrupting():
            return command()
    except Error as error:
        say(str(error))
        return error.status
    except KeyboardInterrupt:
        say("interrupted")
        return Error.status
