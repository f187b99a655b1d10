name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.10", "3.13"]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}

      - name: Run every check
        if: runner.os == 'Linux'
        run: bash .ci/run

      - name: Install
        if: runner.os != 'Linux'
        run: python -m pip install -e ".[test]"
      - name: Run the tests that need no X server
        if: runner.os != 'Linux'
        # The three files left out need Linux's gcc and C library, or its sandbox.
        run: python -m pytest --ignore=tests/port/test_{check,programs,random_programs}.py
      - name: Run a demo in a real window
        if: runner.os != 'Linux' && !cancelled()
        timeout-minutes: 2
        run: |
          glutpace demo ball --seconds 10 --log ball.csv
          glutpace report ball.csv
      - name: Port a C program and capture it
        if: runner.os != 'Linux' && !cancelled()
        timeout-minutes: 2
        run: glutpace capture -o teapot.png tests/ports/teapot.c
