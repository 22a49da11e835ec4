"""Sign a release's sums with ssh-keygen, which can ask an agent or for a passphrase."""

import base64
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from chacha11.errors import UsageError, file_errors
from chacha11.host.stdio import shown
from chacha11.sim.simh import install_line

NAMESPACE = "file"

_TRIAL_NAMESPACE = "chacha11-trial"  # so that a trial's signature is good for nothing
_KEY_TYPE = 14  # where a signature has that string, after its magic, its version and a length


@dataclass(frozen=True)
class SigningKey:
    """`path` is a private key, or the public key of one that the agent holds."""

    path: Path

    def check(self) -> None:
        """Raise unless the key can sign now, in a way that sig11 can check."""
        self.sign(b"", _TRIAL_NAMESPACE)

    def sign(self, message: bytes, namespace: str = NAMESPACE) -> bytes:
        """The signature, in OpenSSH's armor."""
        name = f"SIGN_KEY={shown(str(self.path))}"
        with file_errors(name, UsageError):
            self.path.open("rb").close()
        if not shutil.which("ssh-keygen"):
            raise UsageError(f"{name}: ssh-keygen is missing; {install_line('openssh-client')}")
        # The message is in a file, which leaves ssh-keygen the terminal for a passphrase.
        with tempfile.TemporaryDirectory(prefix="chacha11-") as folder:
            (file := Path(folder, "message")).write_bytes(message)
            flags = ["-q", "-Y", "sign", "-n", namespace, "-f", str(self.path)]
            done = subprocess.run(["ssh-keygen", *flags, file], stderr=subprocess.PIPE, check=False)
            if done.returncode:
                *_, why = "no reason", *done.stderr.decode(errors="replace").strip().splitlines()
                raise UsageError(f"{name}: ssh-keygen cannot sign with it: {shown(why)}")
            signature = file.with_suffix(".sig").read_bytes()
        if (kind := _key_type(signature)) != "ssh-ed25519":
            raise UsageError(f"{name}: is {kind}, and sig11 needs a key from ssh-keygen -t ed25519")
        return signature


def _key_type(signature: bytes) -> str:
    blob = base64.b64decode(b"".join(signature.splitlines()[1:-1]))[_KEY_TYPE:]
    return blob[4 : 4 + int.from_bytes(blob[:4])].decode()
