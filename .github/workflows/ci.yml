name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/chacha11/*.dsk.gz
          key: base-image-${{ hashFiles('image/*/pin.toml') }}
      - uses: mamba-org/setup-micromamba@v2  # for OpenSSH 10 and age 1.3
      # Ubuntu denies user namespaces their privileges. A second line and a full disk need them.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
        env:
          OFFLINE: "0"
          REQUIRE_BSD: "1"
