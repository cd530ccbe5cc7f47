# Copy this folder to .github/actions. It takes allele from the repository's tool manifest.
name: allele shard
description: Tries one shard of the mutants, and uploads its JSON report as the artifact allele-shard-INDEX.

inputs:
  index:
    description: Which shard, from 1.
    required: true
  count:
    description: How many shards there are.
    required: true
  working-directory:
    description: Where `dotnet test` runs.
    default: .
  flags:
    description: More flags for `allele run`, one a line, such as --configuration=Release.
    default: ""

runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SHARD: ${{ inputs.index }}/${{ inputs.count }}
        FLAGS: ${{ inputs.flags }}
      run: |
        dotnet tool restore
        mapfile -t flags < <(grep . <<<"$FLAGS")
        # The output quotes source code, which must not pass for a workflow command.
        echo "::stop-commands::$(cat /proc/sys/kernel/random/uuid)"
        dotnet allele run --shard "$SHARD" --reporter json --report-file-name mutation-report \
          --output "$RUNNER_TEMP/allele-shard" "${flags[@]}" 2>&1
    - uses: actions/upload-artifact@v4
      with:
        name: allele-shard-${{ inputs.index }}
        path: ${{ runner.temp }}/allele-shard/reports/mutation-report.json
        if-no-files-found: error
        overwrite: true
