"""Yosys and nextpnr, on our designs and on small ones whose figures are known."""

import shutil

import pytest

from chacha11.hardware import synthesis
from chacha11.hardware.tools import HardwareError, folders

pytestmark = pytest.mark.requires("yosys", "nextpnr-ice40")

HX8K_CELLS, HX8K_RAMS = 7680, 32

COUNTER = "reg [7:0] n; always @(posedge clock) n <= n + a; assign y = n;"
RAM = """
    reg [7:0] words[0:255], n, out;
    always @(posedge clock) n <= n + 1;
    always @(posedge clock) if (n[0]) words[n] <= a; else out <= words[a];
    assign y = out;
"""


@pytest.fixture
def toy(tmp_path):
    """Synthesizes a module with the given body."""

    def synthesize(body, ports=""):
        head = f"module toy(input clock, input [7:0] a, output [7:0] y{ports});"
        (tmp_path / "toy.v").write_text(f"{head}\n{body}\nendmodule\n")
        return synthesis.synthesize("toy", [tmp_path])

    return synthesize


@pytest.mark.parametrize("top", synthesis.TOPS)
def test_a_design_has_no_latch_and_one_driver_for_each_wire(top):
    synthesis.check(top)


@pytest.mark.parametrize("top", synthesis.TOPS)
def test_a_design_fits_and_meets_20_megahertz(top):
    result = synthesis.synthesize(top)
    assert 0 < result.flip_flops < result.cells <= HX8K_CELLS
    assert result.rams <= HX8K_RAMS
    assert result.megahertz >= 20


def test_the_figures_are_the_same_wherever_the_sources_lie(tmp_path):
    copies = [shutil.copytree(f, tmp_path / f"a copy {n}") for n, f in enumerate(folders())]
    assert synthesis.synthesize("isa_pairs", copies) == synthesis.synthesize("isa_pairs")


def test_the_figures_of_a_counter(toy):
    result = toy(COUNTER)
    assert (result.flip_flops, result.rams) == (8, 0)
    assert 8 <= result.cells <= 12
    assert 100 < result.megahertz < 700


def test_a_block_ram_is_counted(toy):
    assert toy(RAM).rams == 1


@pytest.mark.parametrize(
    ("body", "ports", "message"),
    [
        ("assign y = ;", "", r"yosys failed on toy:\ntoy\.v:2: .*syntax error"),
        ("reg [7:0] n; always @* if (clock) n = a; assign y = n;", "", "dlatch"),
        ("assign y = a + 1; assign y = a - 1;", "", "multiple conflicting drivers"),
        ("absent part(a, y);", "", "absent.* is not part of the design"),
        ("assign y = a;", "", "must be timed by `clock` alone"),
        (f"{COUNTER} assign z = {{40{{n}}}};", ", output [319:0] z", "nextpnr-ice40 failed on toy"),
    ],
    ids=["syntax", "latch", "two drivers", "missing module", "no clock", "too many pins"],
)
def test_a_bad_design_is_refused_with_the_reason(toy, body, ports, message):
    with pytest.raises(HardwareError, match=message):
        toy(body, ports)


def test_a_missing_tool_names_the_install_line(toy, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(HardwareError, match=r"yosys is missing; to get it: .* install yosys"):
        toy(COUNTER)
