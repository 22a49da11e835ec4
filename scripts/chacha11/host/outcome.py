"""Error reporting and exit statuses for `chacha11 crypt` and `chacha11 line`."""

from collections.abc import Callable

from chacha11.errors import Error
from chacha11.host import signals, stdio


def exit_status(command: Callable[[], int], say: Callable[[str], None]) -> int:
    """Run it. An error or an interrupt becomes one line for `say`, and an exit status."""
    stdio.reserve_fds()
    try:
        with signals.interrupting():
            return command()
    except Error as error:
        say(str(error))
        return error.status
    except KeyboardInterrupt:
        say("interrupted")
        return Error.status
