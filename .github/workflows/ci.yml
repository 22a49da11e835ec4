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
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/chacha11/*.dsk.gz
          key: base-image-${{ hashFiles('image/*/pin.toml') }}
      - run: .ci/run
        env:
          OFFLINE: "0"
          REQUIRE_BSD: "1"
