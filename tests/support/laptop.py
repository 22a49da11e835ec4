"""The far end for ssh11: `host_sshd`, whose private account also has a password and ptys."""

import subprocess

from support.optional import program
from support.sshrig import USER, host_sshd, new_key

LAPTOP, PASSWORD = "laptop", "open sesame"

_PAM = """
auth required pam_unix.so nodelay
account required pam_permit.so
session required pam_permit.so
"""
# With its own ptys and no group called tty, sshd need not give a pty away, as it could not.
_MOUNT = """
mount --bind "$0/pam.d" /etc/pam.d && mount --bind /dev/null /etc/group &&
mount -t devpts -o ptmxmode=666 devpts /dev/pts && exec "$@"
"""


class Laptop:
    """USER's home is `home`. `key` is the host's, as known_hosts has it."""

    def __init__(self, home, authorized_keys):
        self.home, self._keys = home, authorized_keys
        (home / "pam.d").mkdir()
        (home / "pam.d/sshd").write_text(_PAM)
        self.key = b" ".join(new_key(home / "host_key").split()[:2]).decode()

    def sshd(self, *settings):
        """The argv for one connection."""
        argv = host_sshd(self.home, self._keys, *settings, "PrintLastLog no")
        hashed = subprocess.check_output([program("openssl"), "passwd", "-6", PASSWORD], text=True)
        account = (self.home / "passwd").read_text().split(":")
        (self.home / "passwd").write_text(":".join([USER, hashed.strip(), *account[2:]]))
        return ["unshare", "--map-root-user", "--mount", "sh", "-c", _MOUNT, self.home, *argv]
