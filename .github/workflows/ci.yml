name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    # Debian, because Ubuntu's chromium package only points to a snap.
    container:
      image: python:${{ matrix.python }}-bookworm
      options: --init # reaps the workers that tests kill
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: bash .ci/run
        env:
          PYTHON: python${{ matrix.python }}
