"""Runs the C unit tests and the end-to-end tests, and ends with one line that counts both."""

import argparse
import io
import itertools
import os
import re
import subprocess
import sys
import unittest
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

CMOCKA_RESULT = re.compile(r"^\[ *(RUN|OK|SKIPPED) *\] (\S+)$", re.MULTILINE)


def count_program(program: ElementTree.Element) -> Counter[str]:
    """Counts the cases of one test program. cmocka repeats names in its closing summary."""
    seen = Counter(result for result, _ in set(CMOCKA_RESULT.findall(program.findtext("system-out", ""))))
    if program.get("status") == "run":
        return Counter(passed=max(seen["OK"], int(not seen)), skipped=seen["SKIPPED"])
    # A sanitizer can fail a program whose cases all passed.
    failed = max(1, seen["RUN"] - seen["OK"] - seen["SKIPPED"])
    return Counter(passed=seen["OK"], failed=failed, skipped=seen["SKIPPED"])


def run_unit_tests(build: Path, word: str) -> Counter[str]:
    results = build.resolve() / "results.xml"
    results.unlink(missing_ok=True)
    command = ["ctest", "--test-dir", str(build), "--output-on-failure", "--output-junit", str(results)]
    command += ["--test-output-size-passed", "1000000", "--parallel", str(os.cpu_count() or 1)]
    command += ["--tests-regex", word] if word else ["--no-tests=error"]
    code = subprocess.run(command, check=False).returncode
    counts: Counter[str] = Counter()
    for program in ElementTree.parse(results).iter("testcase") if results.exists() else []:
        counts += count_program(program)
    if code != 0:
        counts["failed"] = max(1, counts["failed"])
    return counts


def tests_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for item in suite:
        yield from tests_in(item) if isinstance(item, unittest.TestSuite) else [item]


def classes_in(folder: Path, word: str) -> list[list[unittest.TestCase]]:
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*"]
    return [list(tests) for _, tests in itertools.groupby(tests_in(loader.discover(str(folder))), type)]


def run_class(folder: Path, word: str, number: int) -> tuple[str, Counter[str]]:
    log = io.StringIO()
    result = unittest.TextTestRunner(stream=log, verbosity=2).run(unittest.TestSuite(classes_in(folder, word)[number]))
    # A test counts once, however many of its subtests fail.
    failed = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors}
    failed |= {test.id() for test in result.unexpectedSuccesses}
    passed = max(0, result.testsRun - len(failed) - len(result.skipped))
    return log.getvalue(), Counter(passed=passed, failed=len(failed), skipped=len(result.skipped))


def run_end_to_end_tests(folder: Path, word: str) -> Counter[str]:
    """Classes run side by side, since a build or a waiting test leaves a core idle."""
    counts: Counter[str] = Counter()
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        for log, some in pool.map(partial(run_class, folder, word), range(len(classes_in(folder, word)))):
            print(log, flush=True)
            counts += some
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the CMake folder with the unit tests")
    parser.add_argument("end_to_end", type=Path, help="the folder with the end-to-end tests")
    parser.add_argument("word", nargs="?", default="", help="run only the tests with this in their name")
    args = parser.parse_args()

    counts = run_unit_tests(args.build, args.word) + run_end_to_end_tests(args.end_to_end, args.word)
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return 1 if counts["failed"] or not counts["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
