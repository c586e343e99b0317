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
    container:
      image: python:3.11-bookworm
      # The Slurm and read-only tests make their own namespaces. An init reaps what tests kill.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
      # .ci/run gets Python 3.13 through it.
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      # The checkout belongs to the runner's user, and the tests run git in it as root.
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
