"""The README's transcript and commands work."""

import re
import shlex
import subprocess

import pytest

from chacha11.systems.known import BY_FLAG
from support.launching import COMMAND, User
from support.manuals import fenced


def outline(transcript):
    """Armor differs from run to run, but its length does not."""
    return re.sub(r"(?m)^[\w+/=]{12,64}$", lambda line: "." * len(line[0]), transcript)


@pytest.mark.parametrize("flag", BY_FLAG)
def test_transcript_and_the_modern_end(needs, tmp_path, flag):
    needs(BY_FLAG[flag])
    user = User(tmp_path, flag)
    (transcript,) = fenced("README.md", "console")
    shown = user.script("".join(re.findall(r"(?m)^\$ (.*\n)", transcript)))
    assert outline(transcript) in outline(re.sub(r"(?m)^# ", "$ ", shown.replace("\r", "")))

    environment = user.environment | ({"BSD_IMAGE": "none"} if user.on_pack else {})
    for line in fenced("README.md", "sh")[1].splitlines():
        name, *words = shlex.split(line)
        assert name == "chacha11"
        words += user.choice * (words[0] == "get" and flag not in ("pack", "2.11bsd"))
        done = subprocess.run(
            [*COMMAND, *words], cwd=tmp_path, env=environment, capture_output=True, check=True
        )
    assert done.stdout == b"attack at dawn\n"
