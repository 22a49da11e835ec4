"""age11(1)'s scratch file: private, free of plaintext, and gone after any exit."""

from chacha11.sim.simh import SIM_PROMPT
from chacha11.systems.pack import watch
from support.agefiles import HOME, KEN, age, age_decrypt, complains
from support.sealing import noise, output
from support.waiting import NEXT_SECOND

PLAIN = noise(20_000)


def to_ken(plain):
    return age("-r", KEN.recipient, stdin=plain)


def run(bsd, script, **files):
    return bsd.sh(script, files=HOME | files, build="eis")


def test_input_changes_after_it_is_verified(bsd):
    """The pipe holds 4 KB, so most of the chunk is yet to be decrypted when its file changes."""
    script = "age11 -d -i key file | (dd bs=1 count=1 2>/dev/null; cp junk file; cat)"
    result = run(bsd, script, file=to_ken(PLAIN), junk=bytes(30_000))
    assert output(result) == PLAIN
    assert result.files["file"] == bytes(30_000)


def test_no_name_while_it_runs_or_after_a_signal(bsd):
    """When cat ends, age11 has spooled all but two pages at most, and waits for more."""
    script = f"""
        mkdir scratch; TMPDIR=scratch; export TMPDIR
        date >before; {NEXT_SECOND}
        (cat file; ls -a scratch >during; kill `cat pid`) |
            sh -c 'echo $$ >pid; exec age11 -d -i key -o out'
        status=$?
        find scratch -newer before -print; rmdir scratch; exit $status"""
    result = run(bsd, script, file=to_ken(PLAIN))
    complains(result, 3, "interrupted")
    assert result.stdout == b"scratch\n"  # it was used
    assert result.files["during"] == b".\n..\n"
    assert set(result.files) == {*HOME, "file", "before", "during", "pid"}


def test_a_bad_tmpdir_is_passed_over(bsd):
    script = "TMPDIR=/absent HOME=/absent age11 -d -i key file; ls -a /tmp | grep chacha"
    assert run(bsd, script, file=to_ken(PLAIN)).stdout == PLAIN


def test_nowhere_to_put_it(bsd):
    """A small file needs none."""
    script = """
        mv /tmp /tmp.away; HOME=/absent; export HOME
        age11 -d -i key small; age11 -d -i key large; status=$?
        mv /tmp.away /tmp; exit $status"""
    result = run(bsd, script, small=to_ken(PLAIN[:4095]), large=to_ken(PLAIN))
    complains(result, 3, "/absent: no such file", "TMPDIR")
    assert result.stdout == PLAIN[:4095]


def test_modes(bsd):
    script = """
        umask 22; age11 -g -o new 2>/dev/null; age11 -d -i key -o out file
        ls -l new out | sed 's/ .*//'"""
    assert output(run(bsd, script, file=to_ken(b""))) == b"-rw-------\n" * 2


def test_an_identity_on_standard_output_is_made_private(bsd):
    script = "umask 22; age11 -g >new 2>/dev/null; ls -l new | sed 's/ .*//'"
    assert output(run(bsd, script)) == b"-rw-------\n"


def test_or_else_there_is_a_warning(bsd):
    script = """
        chmod 777 .; chmod 666 key .chachaseed
        echo 'CHACHA_SEED=.chachaseed age11 -g >key' | su nobody"""
    result = run(bsd, script)
    assert (result.status, b"AGE-SECRET-KEY-1" in result.files["key"]) == (0, True)
    assert result.stderr.startswith("age11: standard output: others can read this key\n")


def test_input_that_is_partly_read(bsd):
    """What is left is one whole chunk, though the file is longer."""
    plain = noise(65536 + 512)
    script = f"(dd count=1 >/dev/null 2>&1; age11 -r {KEN.recipient}) <file"
    assert age_decrypt(output(run(bsd, script, file=plain))) == plain[512:]


def test_a_pipe_is_spooled_encrypted(pack_machine, programs):
    plain = b"attack at dawn. " * 4000
    argv = ["age11", "-r", KEN.recipient]
    with pack_machine("11/40", "eis").boot(argv, plain, HOME, pipe=True) as job:
        before = job.disk.read_bytes()
        job.console.stop()
        job.console.command(f"break {watch.load(programs, 'eis', 'age11').address('exit_clean'):o}")
        job.console.start()
        job.console.send(job.line + "\r")
        job.console.expect(SIM_PROMPT)
        after = job.disk.read_bytes()  # before the monitor erases the spool
        binary = output(watch.finish(job))
    assert age_decrypt(binary) == plain
    assert before.count(0) - after.count(0) > 1.9 * len(plain)  # the output, and the spool
    assert b"attack" not in after
