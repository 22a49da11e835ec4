"""The protocol checker passes what the Unibus Specification allows, and catches what it forbids."""

import pytest
from boardrig import HERE, Rig

from chacha11.hardware.icarus import Simulation
from chacha11.hardware.tools import HardwareError

pytestmark = pytest.mark.requires("iverilog")

# Each step is a wait in ns, a port and its value. Every deskew is the least that is allowed.
LAWFUL = """
    10 npg_in 1; 100 npg_out 1; 200 npg_in 0; 101 npg_out 0;

    300 npr_out 1; 201 npg_in 1; 102 sack_out 1; 11 npr_out 0; 202 npg_in 0;
    103 bbsy_out 1; 12 sack_out 0;

    13 a_out 1000; 0 c_out 1; 150 msyn_out 1; 500 ssyn_in 1; 75 msyn_out 0;
    75 c_out 2; 0 d_out 123; 25 ssyn_in 0; 150  msyn_out 1; 301 ssyn_in 1; 1 msyn_out 0;
    75 a_out 0; 0 c_out 0; 0 d_out 0; 26 ssyn_in 0;

    14 a_out 2000; 151 msyn_out 1; 10000 msyn_out 0; 76 a_out 0; 15 bbsy_out 0;

    400 msyn_in 1; 104 d_out 456; 16 ssyn_out 1; 203 msyn_in 0; 105 d_out 0; 17 ssyn_out 0;

    401 init_in 1; 1000 init_in 0;
"""

# What the checker should say, and the change to LAWFUL that should make it.
OFFENCES = [
    ("a grant from nowhere", "10 npg_in 1;", ""),
    ("a grant both taken and passed", "11 npr_out 0;", "11 npr_out 0; 1 npg_out 1;"),
    ("a grant neither taken nor passed", "100 npg_out 1;", "300 npg_out 1;"),
    ("a passed grant cut short", "200 npg_in 0;", "9 npg_out 0; 200 npg_in 0;"),
    ("SACK without a grant", "201 npg_in 1;", ""),
    ("SACK for a grant that was passed", "102 sack_out 1;", "9 npg_out 1; 9 sack_out 1;"),
    ("SACK without a request", "300 npr_out 1;", ""),
    ("SACK negated before the grant", "202 npg_in 0;", ""),
    ("NPR or SACK under INIT", "1000 init_in 0;", "500 npr_out 1;"),
    ("lines driven without the bus", "76 a_out 0;", "76 c_out 0;"),
    ("lines driven without the bus", "401 init_in 1;", "401 d_out 1;"),
    ("BBSY without SACK", "103 bbsy_out 1;", "9 sack_out 0; 103 bbsy_out 1;"),
    ("BBSY while another has the bus", "103 bbsy_out 1;", "9 bbsy_in 1; 103 bbsy_out 1;"),
    ("BBSY before the last slave has finished", "103 bbsy_out 1;", "9 ssyn_in 1; 9 bbsy_out 1;"),
    ("the bus let go after a DATIP", "75 c_out 2;", "75 a_out 0; 0 c_out 0; 9 bbsy_out 0;"),
    ("BBSY negated before SACK", "12 sack_out 0;", ""),
    ("tail-end deskew", "75 c_out 2;", "74 c_out 2;"),
    ("tail-end deskew", "75 a_out 0;", "74 a_out 0;"),
    ("the data is undefined", "0 d_out 123;", "0 d_out 1x3;"),
    ("the data changed before SSYN", "301 ssyn_in 1;", "9 d_out 7; 301 ssyn_in 1;"),
    ("the data changed after SSYN", "16 ssyn_out 1;", "16 ssyn_out 1; 1 d_out 7;"),
    ("front-end deskew", "150 msyn_out 1;", "149 msyn_out 1;"),
    ("front-end deskew", "25 ssyn_in 0;", "25 ssyn_in 0; 1 d_out 7; 0 c_out 2; 149 msyn_out 1;"),
    ("MSYN while SSYN is asserted", "25 ssyn_in 0;", ""),
    ("SSYN deskew", "150  msyn_out 1;", "149 msyn_out 1;"),
    ("a DATIP without its DATO", "75 c_out 2;", "75 c_out 0;"),
    ("a DATIP without its DATO", "75 c_out 2;", "75 c_out 2; 0 a_out 1002;"),
    ("MSYN negated before SSYN", "10000 msyn_out 0;", "9999 msyn_out 0;"),
    ("data deskew", "75 msyn_out 0;", "74 msyn_out 0;"),
    ("no time-out", "10000 msyn_out 0;", "20001 msyn_out 0;"),
    ("SSYN without MSYN", "400 msyn_in 1;", ""),
    ("SSYN negated before MSYN", "203 msyn_in 0;", ""),
    ("SSYN negated before the data is removed", "105 d_out 0;", ""),
]


def verdict(script):
    with Simulation([HERE / "scripted_device.v"]) as simulation:
        simulation.send(script.replace(";", "\n"))
        return simulation.rest()


def test_a_lawful_device_passes():
    assert verdict(LAWFUL) == "finished\n"


@pytest.mark.parametrize(("offence", "step", "instead"), OFFENCES)
def test_an_offence_is_caught(offence, step, instead):
    assert LAWFUL.count(f" {step}") == 1
    assert f": {offence}, at" in verdict(LAWFUL.replace(f" {step}", f" {instead}"))


@pytest.mark.parametrize(
    ("forced", "offence"),
    [
        ("master.deskewed = 1", "front-end deskew"),
        ("master.paused = 0", "a DATIP without its DATO"),
        ("npr.bbsy = 0", "BBSY while another has the bus"),
        ("npr.arrives = 0", "a grant neither taken nor passed"),
    ],
)
def test_a_board_that_breaks_a_rule_stops_the_simulation(tmp_path, forced, offence):
    (rogue := tmp_path / "rogue.v").write_text(
        f"module rogue; initial force cp11_harness.machine.board.{forced}; endmodule\n"
    )
    with pytest.raises(HardwareError, match=offence), Rig("above=2300", extra=rogue) as rig:
        rig.works()
