name: Test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      # The tests compare bytes, so a checkout must not change line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      # The tests' oracles. Each runner has Python, Ruby, Rust and a JDK.
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - name: Let Chromium's sandbox start
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci --no-audit --no-fund
      - if: runner.os == 'Linux'
        run: npm run format:check && npm run lint && npm run typecheck
      - run: npm test
