# Advisory mutation testing of each pull request. Copy it to .github/workflows, and never make it a required check.
# It takes allele from the repository's tool manifest.
name: Mutation testing

on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review]

concurrency:
  group: mutation-testing-${{ github.event.pull_request.number }}
  cancel-in-progress: true

permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      run_required: ${{ steps.plan.outputs.run_required }}
      matrix: ${{ steps.plan.outputs.matrix }}
      selected_scope_count: ${{ steps.plan.outputs.selected_scope_count }}
      omitted_scope_count: ${{ steps.plan.outputs.omitted_scope_count }}
      max_files_per_scope: ${{ steps.plan.outputs.max_files_per_scope }}
      max_parallel: ${{ steps.plan.outputs.max_parallel }}
      timeout_minutes: ${{ steps.plan.outputs.timeout_minutes }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 11.0.x
      - run: dotnet tool restore
      - id: plan
        run: dotnet allele pr plan

  scope:
    name: scope (${{ matrix.scope }})
    needs: plan
    if: needs.plan.outputs.run_required == 'true' && !github.event.pull_request.draft
    runs-on: ubuntu-latest
    timeout-minutes: ${{ fromJSON(needs.plan.outputs.timeout_minutes) }}
    permissions:
      contents: read
      checks: write
    strategy:
      fail-fast: false
      max-parallel: ${{ fromJSON(needs.plan.outputs.max_parallel) }}
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      # The head, not the merge commit, so that annotations have the pull request's line numbers.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 11.0.x
      - run: dotnet tool restore
      # Names from the pull request reach the shell only as variables.
      - id: run
        env:
          SCOPE: ${{ matrix.scope }}
          FILES: ${{ toJSON(matrix.mutateFiles) }}
          SINCE: ${{ matrix.mode == 'diff' && format('origin/{0}', github.base_ref) || '' }}
        run: |
          dotnet allele pr run --scope="$SCOPE" --files="$FILES" ${SINCE:+--since="$SINCE"} || code=$?
          echo "code=${code:-0}" >>"$GITHUB_OUTPUT"
          exit "${code:-0}"
      # Code 2 is a score below the threshold, which is worth showing.
      - if: ${{ !cancelled() && (steps.run.outputs.code == '0' || steps.run.outputs.code == '2') }}
        env:
          SCOPE: ${{ matrix.scope }}
          GITHUB_TOKEN: ${{ github.token }}
        run: dotnet allele pr publish --scope="$SCOPE"

  comment:
    needs: [plan, scope]
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: read
      checks: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 11.0.x
      - run: dotnet tool restore
      - env:
          SELECTED: ${{ needs.plan.outputs.selected_scope_count }}
          OMITTED: ${{ needs.plan.outputs.omitted_scope_count }}
          FILE_CAP: ${{ needs.plan.outputs.max_files_per_scope }}
          GITHUB_TOKEN: ${{ github.token }}
        run: dotnet allele pr publish --selected="$SELECTED" --omitted="$OMITTED" --file-cap="$FILE_CAP"
