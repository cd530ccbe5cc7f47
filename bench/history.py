"""Walks along the commits that change C#, and checks at each that a run with reuse gives the verdicts of a run without.

python3 -m bench.history path/to/tests --commits 20
"""

import argparse
import re
import shlex
import sys
from pathlib import Path

from bench.working_copy import WorkingCopy, verdicts_by_id, working_copy

BUILD_FILES = re.compile(r"(\.(csproj|props|targets|snk)|global\.json)$")


def check_out(copy: WorkingCopy, commit: str, build_files_from: str | None) -> None:
    copy.git("checkout", "--force", commit)
    if build_files_from:
        changed = copy.git("diff", "--name-only", "--no-renames", "-z", commit, build_files_from).split("\0")
        for name in filter(BUILD_FILES.search, changed):
            copy.git("restore", "--source", build_files_from, "--staged", "--worktree", "--", name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path)
    parser.add_argument("--allele", type=Path, default=Path("build/allele"))
    parser.add_argument("--allele-args", type=shlex.split, default=[])
    parser.add_argument("--commits", type=int, default=20)
    parser.add_argument("--until", default="HEAD", help="the last commit to test")
    parser.add_argument("--keep-build-files", action="store_true", help="build each with the project files of HEAD")
    args = parser.parse_args()
    command = [str(args.allele.resolve()), "run", *args.allele_args]
    differences = 0
    with working_copy(args.tests) as copy:
        head = copy.git("rev-parse", "HEAD").strip()
        count = f"--max-count={args.commits + 1}"
        for commit in copy.git("rev-list", "--first-parent", "--reverse", count, args.until, "--", "*.cs").split():
            check_out(copy, commit, head if args.keep_build_files else None)
            try:
                timed, report = copy.run_tool(*command)
            except SystemExit as failure:
                if " does not build:" not in str(failure):
                    raise
                print(f"{commit[:7]} does not build", flush=True)
                continue
            with copy.store_kept():
                expected = verdicts_by_id(copy.run_tool(*command, "--no-cache")[1] if timed.reused else report)
            wrong = sorted(verdicts_by_id(report).items() ^ expected.items())
            differences += len(wrong)
            why = "".join(re.findall(r"no longer stand(, as .*)\.", timed.log))
            print(f"{commit[:7]}: {timed.reused} of {len(expected)} reused{why}; differing: {wrong}", flush=True)
    sys.exit(f"{differences} verdicts differ." if differences else 0)


if __name__ == "__main__":
    main()
