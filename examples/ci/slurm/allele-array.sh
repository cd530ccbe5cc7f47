#!/usr/bin/env bash
# A whole run of the checked-out commit as a Slurm array, and then a job that merges its reports into RESULTS/reports.
# Run it where `dotnet test` runs. Every node needs allele and dotnet on the PATH, the repository and RESULTS.
# Usage: allele-array.sh SHARDS RESULTS [FLAGS FOR allele run]
#SBATCH --job-name=allele
#SBATCH --cpus-per-task=2
#SBATCH --time=4:00:00
set -euo pipefail

submit() {
    local count=${1:?Give the number of shards.} results=${2:?Give a new folder for the results.} array
    shift 2
    mkdir "$results"
    results=$(realpath "$results")
    local words=("$count" "$results" "$(git rev-parse HEAD)")
    array=$(sbatch --parsable --array="1-$count" --output="$results/shard-%a.log" "$0" --shard "${words[@]}" "$@")
    # After any outcome, so that the log names the shards that are missing.
    sbatch --dependency="afterany:${array%%;*}" --output="$results/merge.log" "$0" --merge "$results"
}

# Each task has a clone of its own, since builds in one folder would get in each other's way.
shard() {
    local count=$1 results=$2 commit=$3 index=$SLURM_ARRAY_TASK_ID inner
    shift 3
    inner=$(git rev-parse --show-prefix)
    clone=$(mktemp -d)
    trap 'rm -rf "$clone"' EXIT
    git clone --quiet --shared --no-checkout "$(git rev-parse --show-toplevel)" "$clone"
    git -C "$clone" checkout --quiet --detach "$commit"
    git -C "$clone" submodule --quiet update --init --recursive
    cd "$clone/$inner"
    allele run --shard "$index/$count" --concurrency "$SLURM_CPUS_PER_TASK" --reporter json \
        --output "$results/shard-$index" "$@"
}

case ${1:-} in
--shard) shard "${@:2}" ;;
--merge) allele merge "$2"/shard-*/reports/*.json --reporter json --reporter html --output "$2" ;;
*) submit "$@" ;;
esac
