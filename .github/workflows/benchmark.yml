# Times allele beside Stryker.NET on bench/ledger once a week. Runners differ, so compare the ratios.
name: Benchmark

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ledger:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 11.0.x
      - run: make bench
      - uses: actions/upload-artifact@v4
        with:
          name: benchmark
          path: build/bench
