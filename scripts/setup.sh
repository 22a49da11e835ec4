#!/bin/sh
# usage: scripts/setup.sh run|test|test-all|lint|bench|measure|dev
#
# Installs whatever is missing for that work, or with dev for all of them: Debian's packages,
# then .venv with the pinned versions.
# Without root the packages are unpacked in the cache, and run from there.
# OpenSSH's server always is, since installing its package would start it on port 22.
# So are OpenSSH 10 and age 1.3, from conda-forge, if there is a micromamba to get them.

set -eu
work=$1
tools=${XDG_CACHE_HOME:-$HOME/.cache}/chacha11/tools
PATH=$PATH:$tools/bin
SBIN=${SBIN:-/usr/sbin}	# which is not on every path

have() { command -v "$1" >/dev/null 2>&1; }
fail() { echo "setup: $*" >&2; exit 1; }
asked() { for each; do [ "$work" != "$each" ] || return 0; done; [ "$work" = dev ]; }
need() { for package; do have "$package" || echo "$package"; done; }

# Python comes with one, but Debian and Fedora keep it apart.
pip_wheel() {
	find "$("$python" -c 'import ensurepip; print(ensurepip.__path__[0])' 2>/dev/null)" \
		/usr/share/python-wheels "$tools/root/usr/share/python-wheels" -name 'pip-*.whl' \
		2>/dev/null | head -n 1
}

missing_packages() {
	if asked run test test-all bench measure; then
		[ -n "${SIMH:-}" ] || have pdp11 || have simh-pdp11 || echo simh
		need expect m4
	fi
	if asked test test-all; then need age openssl; fi
	if asked test test-all bench; then have ssh-keygen || echo openssh-client; fi
	if asked test-all bench; then need iverilog yosys nextpnr-ice40; fi
	if asked test-all; then
		have dbclient || echo dropbear-bin
		! have apt-get || [ -f "$(cc -print-file-name=crt1.o 2>/dev/null)" ] || echo libc6-dev
	fi
	if asked lint; then need verilator; fi
	if asked test-all lint; then have cc || echo gcc; fi
	[ -x .venv/bin/pip ] || [ -n "$(pip_wheel)" ] || echo python3-pip-whl
}

install_line() {
	# shellcheck disable=SC2046
	have apt-get || set -- $(echo "$*" | sed 's/openssh-client/openssh/; s/dropbear-bin/dropbear/')
	if have apt-get; then echo "sudo apt-get install $*"
	elif have brew || [ "$(uname)" = Darwin ]; then
		echo "brew install $*" | sed 's/simh/open-simh/; s/iverilog/icarus-verilog/'
	elif have dnf; then echo "sudo dnf install $*" | sed s/nextpnr-ice40/nextpnr/
	elif have zypper; then echo "sudo zypper install $*"
	elif have pacman; then echo "sudo pacman -S $* (simh is in the AUR)"
	elif have apk; then echo "sudo apk add $*"
	elif have pkg; then echo "sudo pkg install $*"
	else echo "your package manager's install command, with: $*"
	fi
}

# Arguments: the command that gives root, then the packages.
install_for_all() {
	as_root=$1
	shift
	$as_root apt-get -qq update || :	# one bad source need not stop us
	$as_root env DEBIAN_FRONTEND=noninteractive \
		apt-get -qq install --no-install-recommends "$@" >/dev/null
}

# apt fetches and verifies the packages as usual, but keeps its state in a folder of ours.
private_apt() {
	apt-get -qq -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" \
		-o Debug::NoLocking=1 "$@"
}

install_for_me() {
	state=$tools/apt
	mkdir -p "$state/lists/partial" "$state/archives/partial" "$tools/root" "$tools/bin"
	private_apt update 2>/dev/null || :
	private_apt install --download-only --reinstall --no-install-recommends "$@" || return
	for package in "$state"/archives/*.deb; do
		dpkg-deb -x "$package" "$tools/root" || return
	done
	rm -rf "$state"
	[ ! -x "$tools/root/usr/bin/gcc" ] || cp -P "$tools/root/usr/bin/gcc" "$tools/root/usr/bin/cc"

	for program in pdp11 expect m4 age age-keygen openssl cc \
		ssh-keygen ssh scp sftp sshd dbclient dropbearkey dropbearconvert \
		iverilog vvp verilator yosys nextpnr-ice40
	do
		[ -x "$tools/root/usr/bin/$program" ] || [ -x "$tools/root/usr/sbin/$program" ] || continue
		cp scripts/unpacked.sh "$tools/bin/$program"
		chmod +x "$tools/bin/$program"
	done
}

install() {
	have apt-get || return
	echo "setup: installing $*"
	if [ "$(id -u)" = 0 ]; then install_for_all "" "$@"
	elif sudo -n true 2>/dev/null; then install_for_all sudo "$@"
	else install_for_me "$@"
	fi
}

# Whether that package's programs on the path are new enough.  Some builds of age have no version.
is_recent() {
	case $1:$({ ssh -V; sshd -V; age-keygen -h; } 2>&1) in
	openssh:OpenSSH_[1-9][0-9].*OpenSSH_[1-9][0-9].* | age:*-pq*) ;;
	*) false ;;
	esac
}

# Makes tools/bin/PROGRAM-VERSION for the tests, and leaves the plain names to the system's own.
# Arguments: conda-forge's package, the least version, and programs.
name_recent() (
	package=$1 least=$2 prefix=$tools/conda/$1
	shift 2
	PATH=$prefix/bin:$PATH:$SBIN
	if ! is_recent "$package"; then
		for program; do rm -f "$tools/bin/$program-$least"; done
		have micromamba || return
		echo "setup: installing $package $least or later in $prefix"
		micromamba create -q -y -r "$tools/conda" -p "$prefix" --override-channels \
			-c conda-forge "$package>=$least" >/dev/null || return
	fi
	mkdir -p "$tools/bin"
	for program; do
		path=$(command -v "$program" | sed "s/'/'\\\\''/g")
		printf '#!/bin/sh\nexec %s "$@"\n' "'$path'" >"$tools/bin/$program-$least"
		chmod +x "$tools/bin/$program-$least"
	done
)

do_without() {
	echo "setup: $1 or later is missing, so what needs it will be skipped;" \
		"with micromamba on the path, make setup-$work gets it from conda-forge" >&2
}

find_python() {
	for python in .venv/bin/python python3 python3.14 python3.13 python3.12 python3.11; do
		"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
	done
	fail "Python 3.11 or later is missing; to get it: $(install_line python3)"
}

# Putting pip itself in .venv takes as long as all that `make run` needs, so it runs from its wheel.
pip_install() {
	if [ -x .venv/bin/pip ]; then pip=.venv/bin/pip; else pip=$(pip_wheel)/pip; fi
	.venv/bin/python "$pip" install -q --disable-pip-version-check --no-deps --no-compile "$@" ||
		fail "pip could not install the pinned packages"
}

make_venv() {
	if ! .venv/bin/python -c '' 2>/dev/null; then
		"$python" -m venv --clear --without-pip .venv
	fi
	# Each list includes the one before it.
	case $work in
	run) level=run enough="run test dev" ;;
	test | measure) level=test enough="test dev" ;;
	*) level=dev enough=dev ;;
	esac
	pins=$(cat scripts/requirements/*.txt)
	for done in $enough; do
		[ "$(cat ".venv/pins-$done" 2>/dev/null)" = "$pins" ] && return
	done
	echo "setup: installing Python packages in .venv"
	pip_install -r "scripts/requirements/$level.txt"
	[ $level != dev ] || [ -x .venv/bin/pip ] || pip_install "$(pip_wheel)"
	echo "$pins" >".venv/pins-$level"
}

case $work in
run | test | test-all | lint | bench | measure | dev) ;;
*) fail "$work is not run, test, test-all, lint, bench, measure or dev" ;;
esac
find_python
# shellcheck disable=SC2046
set -- $(missing_packages)
if [ $# -gt 0 ]; then
	install "$@" || fail "missing: $*; to get them: $(install_line "$@")"
fi
if asked test-all && have apt-get && ! (PATH=$PATH:$SBIN && have sshd); then
	echo "setup: unpacking openssh-server in $tools"
	install_for_me openssh-server || fail "openssh-server could not be unpacked"
fi
if asked test-all bench; then
	name_recent openssh 10 ssh sshd ssh-keygen || do_without "OpenSSH 10"
fi
if asked test-all; then name_recent age 1.3 age age-keygen || do_without "age 1.3"; fi
make_venv
