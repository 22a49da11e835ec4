# make               the programs in three builds, and the stand-alone disks and tapes
# make image         2.11BSD and V6, with everything installed
# make run           boot your working copy; CPU=11/20 or CPU=11/40 boots the pack,
#                    and SYSTEM=v6, SYSTEM=v7 or SYSTEM=2.9bsd an older Unix
# make pair          boot two scratch packs, joined by an encrypted line
# make emulate-test  the quick tests, which tests/quick.txt names; TESTFLAGS go to pytest
# make test-all      all tests but the long ones
# make bench         the speed tables; BENCHFLAGS go to the benchmark
# make measure       check the cipher as edited, and print its cost beside the last commit's
# make lint          ruff, mypy, the C compiler and Verilator
# make dist          the release files; SIGN_KEY=path signs their sums with an SSH key
# make clean         remove what was built; working copies and the cache stay
#
# docs/reference/building.md describes OFFLINE, BSD_IMAGE, SIMH, CORE and the other settings.

SYSTEM =
CPU =
CORE = fast
PYTHON = .venv/bin/python
TESTFLAGS =
BENCHFLAGS =

export OFFLINE BSD_IMAGE BSD_NETWORK_IMAGE V6_IMAGE V7_IMAGE BSD29_IMAGE SIMH CORE
export REQUIRE_BSD REQUIRE_TOOLS
# A path is text, even if it has a $.
override SIGN_KEY := $(value SIGN_KEY)
export SIGN_KEY
export PYTHONPATH := $(CURDIR)/scripts
export PATH := $(PATH):$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/chacha11/tools/bin

# Whoever names an interpreter has done the set-up.  Standard input and output belong to `run`.
SETUP = $(if $(filter file,$(origin PYTHON)),sh scripts/setup.sh,:)

SETUPS = setup-run setup-test setup-test-all setup-bench setup-measure setup-lint setup-dev

# The tests start Python hundreds of times, so it must be free to keep what it compiles.
PYTEST = PYTHONDONTWRITEBYTECODE= $(PYTHON) -m pytest -q -n 2 --dist worksteal

# K&R C for 2.11BSD, which has no system headers.
BSD_C = $(sort $(shell find src -path 'src/bsd/*' -name '[!.]*.c'))
CHECK_C = cc -std=gnu89 -fsyntax-only -Wall -Werror -fno-builtin -Isrc/lib -Isrc/bsd

# Each file is checked as a top of its own.  Verilator fails on any warning.
VERILOG = $(sort $(shell find src tests -name '[!.]*.v'))
# The bus models' delays may be 0.  -future0 lets a Verilator that lacks that option ignore it.
VERILATOR = verilator --lint-only -Wall --timing -future0 sched-zero-delay --sched-zero-delay \
	$(addprefix -y ,$(sort $(dir $(VERILOG))))

.PHONY: all image run pair emulate-test test-all bench measure lint dist clean $(SETUPS)
.NOTPARALLEL:

all: setup-run
	@$(PYTHON) -m chacha11.build standalone

image: all
	@$(PYTHON) -m chacha11.build unix

run: setup-run
	@$(PYTHON) -m chacha11 run $(if $(SYSTEM),--system $(SYSTEM)) $(if $(CPU),--cpu $(CPU))

pair: setup-run
	@$(PYTHON) -m chacha11 pair $(if $(CPU),--cpu $(CPU))

emulate-test: setup-test
	@$(PYTEST) --quick $(TESTFLAGS)

test-all: setup-test-all
	@$(PYTEST) $(TESTFLAGS)

bench: setup-bench all
	@$(PYTHON) -m chacha11.bench $(BENCHFLAGS)

measure: setup-measure
	@$(PYTHON) -m chacha11.bench.measure

lint: setup-lint
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy scripts
	$(if $(BSD_C),$(CHECK_C) $(BSD_C))
	@echo verilator --lint-only, on $(words $(VERILOG)) files
	@echo $(VERILOG) | xargs -n 1 $(VERILATOR)

dist: setup-run
	@$(PYTHON) -m chacha11.build dist

clean:
	rm -rf build dist .mypy_cache .pytest_cache .ruff_cache

$(SETUPS):
	@$(SETUP) $(@:setup-%=%) </dev/null >&2
