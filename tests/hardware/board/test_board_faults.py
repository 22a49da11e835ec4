"""faults.v does what the driver's tests count on, and a hung board does not hang its host."""

import pytest
from boardrig import CHACHA, CPCS, CPID, ERROR, NXM, POLY1, READY, STATUS, Job, Rig

pytestmark = pytest.mark.requires("iverilog")


@pytest.mark.parametrize(
    ("fault", "function", "status"),
    [
        ("chacha", CHACHA, READY),
        ("poly", POLY1, READY),
        ("idle", CHACHA, READY),
        ("nxm", CHACHA, ERROR | NXM | READY),
    ],
)
@pytest.mark.parametrize("after", [0, 2])
def test_a_fault_spoils_the_work_from_its_go_on(fault, function, status, after):
    job = Job(function, blocks=1)
    with Rig(f"fault={fault}", f"after={after}", extra="faults.v") as rig:
        for go in 1, 2, 3:
            job.start(rig)
            assert rig.read(CPCS) & STATUS == (status if go >= after else READY)
            assert (job.found(rig) == job.after) == (go < after)


def test_a_hung_board_is_never_ready():
    with Rig("fault=hang", "after=2", extra="faults.v") as rig:
        assert Job(POLY1).is_done_by(rig)
        Job(POLY1).start(rig)
        assert not any(rig.read(CPCS) & READY for _ in range(2048))


@pytest.mark.parametrize(("fault", "identity"), [("deaf", None), ("stranger", 0o052123)])
def test_a_board_that_stops_being_ours(fault, identity):
    with Rig(f"fault={fault}", "after=1", extra="faults.v") as rig:
        assert rig.read(CPID) == 0o050103
        assert rig.write(CPCS, CHACHA)
        assert rig.read(CPID) == identity
