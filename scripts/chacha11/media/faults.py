"""What can be wrong with a file system, of whatever kind."""

from chacha11.errors import Error


class DamagedError(Error):
    """The image is not a sound file system."""


class NoRoomError(Error):
    """The files need more blocks or inodes than there are."""
