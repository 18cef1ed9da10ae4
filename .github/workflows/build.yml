name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  download:
    strategy:
      fail-fast: false
      matrix:
        # A Linux download needs a glibc as new as that of the machine that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install ".[test,bundle]"
      - run: python -m pytest -n auto
      - run: python -m scripts.bundle
      - uses: actions/upload-artifact@v4
        with:
          name: twoburn-${{ matrix.os }}
          path: dist/twoburn-*
