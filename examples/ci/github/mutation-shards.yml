# A whole run on eight runners. Copy it to .github/workflows, and the allele-shard folder to .github/actions.
name: Mutation shards

on: workflow_dispatch

permissions:
  contents: read

env:
  # Where `dotnet test` runs.
  TESTS: .

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 11.0.x
      - uses: ./.github/actions/allele-shard
        with:
          index: ${{ matrix.index }}
          count: ${{ strategy.job-total }}
          working-directory: ${{ env.TESTS }}

  merge:
    needs: shard
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 11.0.x
      - uses: actions/download-artifact@v4
        with:
          pattern: allele-shard-*
          path: ${{ runner.temp }}/shards
      # In the same folder as the shards, for the thresholds in its configuration file.
      - working-directory: ${{ env.TESTS }}
        run: |
          dotnet tool restore
          echo "::stop-commands::$(cat /proc/sys/kernel/random/uuid)"
          dotnet allele merge "$RUNNER_TEMP"/shards/*/mutation-report.json --output "$RUNNER_TEMP/merged" \
            --reporter json --reporter html --reporter markdown 2>&1 || code=$?
          cat "$RUNNER_TEMP"/merged/reports/*.md >>"$GITHUB_STEP_SUMMARY"
          exit "${code:-0}"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: mutation-report
          path: ${{ runner.temp }}/merged/reports
