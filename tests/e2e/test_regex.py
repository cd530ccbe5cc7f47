"""Holds the regex parser against System.Text.RegularExpressions, on generated patterns.

Set ALLELE_REGEX_SEED and ALLELE_REGEX_PATTERNS for another or a longer run.
"""

import os
import random
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SEED = int(os.environ.get("ALLELE_REGEX_SEED", "1"))
PATTERNS = int(os.environ.get("ALLELE_REGEX_PATTERNS", "10000"))
# Only there to end a hang.
LIMIT_SECONDS = 600

EXPLICIT_CAPTURE, WHITESPACE, RIGHT_TO_LEFT, ECMASCRIPT, NON_BACKTRACKING = 4, 32, 64, 256, 1024
OPTIONS = [0, 0, 0, 1, EXPLICIT_CAPTURE, WHITESPACE, WHITESPACE | EXPLICIT_CAPTURE, RIGHT_TO_LEFT, ECMASCRIPT]


def words(text: str) -> list[str]:
    return text.split()


CHARACTERS = [
    *"abzAZ019_ #\n\t\v-,:<>'}]é\u0301\u200d\uffff😀",
    *words(r"\. \- \] \[ \\ \n \e \0 \101 \400 \x41 \xff \u0041 \cA \c_ \d \D \w \W \s \S \p{L} \P{IsGreek}"),
]
ATOMS = CHARACTERS + words(r"^ $ . \A \b \B \G \z \Z \1 \2 \10 \k<a> \k'1' \<a> (?#c) (?x) (?-x) (?n) (?I+s) { #c")
MEMBERS = CHARACTERS + words(r"a-z 0-9 A-Z b-b !-/ ^ [ ( ) - : \x00-\x1f !-\- \u0100-\uffff")
GROUPS = words("( ( ( (?: (?= (?! (?<= (?<! (?> (?<a> (?'b' (?<2> (?<10> (?<b-a> (?<-1> (?x: (?n: (?-x:")
CONDITIONS = words("(?(1) (?(a) (?(b|c) (?(?=a) (?(?<!a)")
QUANTIFIERS = words("* + ? *? +? ?? {0} {1} {2}? {0,} {1,} {0,1} {1,1} {2,3}")
NOISE = [*"()[]{}|\\?*+^-<>'#,0189kpcxué", *words(r"(? (?< (?( -[ [^ [: :] \k< 2147483647 2147483648")]

Question = tuple[int, str]


def make_class(rng: random.Random) -> str:
    members = "".join(rng.choices(MEMBERS, k=rng.randint(1, 3)))
    return rng.choice(["[", "[", "[^"]) + members + ("-" + make_class(rng) if rng.random() < 0.25 else "") + "]"


def make_sequence(rng: random.Random, depth: int) -> str:
    parts = []
    for _ in range(rng.randint(0 if depth else 1, 3)):
        roll = rng.random()
        if roll < 0.3 and depth < 3:
            parts.append(rng.choice(GROUPS if roll < 0.25 else CONDITIONS) + make_sequence(rng, depth + 1) + ")")
        else:
            parts.append(make_class(rng) if roll < 0.5 else rng.choice(ATOMS))
        parts.append(rng.choice(QUANTIFIERS) if rng.random() < 0.25 else "")
        parts.append("|" if rng.random() < 0.15 else "")
    return "".join(parts)


def make_pattern(rng: random.Random) -> str:
    """Follows the grammar, and then may damage the result, to land close to either side of each rule."""
    pattern = make_sequence(rng, 0)
    for _ in range(rng.choice([0, 0, 1, 2])):
        at = rng.randint(0, len(pattern))
        pattern = pattern[:at] + rng.choice(["", rng.choice(NOISE)]) + pattern[at + rng.randint(0, 1) :]
    return pattern


def ask(command: list[str | Path], questions: list[Question]) -> list[str]:
    lines = "".join(f"{options} {pattern.encode().hex()}\n" for options, pattern in questions)
    done = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, timeout=LIMIT_SECONDS, check=True)
    return done.stdout.splitlines()


class RegexTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        root = Path(tempfile.mkdtemp(prefix="allele-regex-"))
        cls.addClassCleanup(shutil.rmtree, root)
        shutil.copytree(ROOT / "tests/fixtures/regex", root, dirs_exist_ok=True)
        glib = subprocess.check_output(["pkg-config", "--cflags", "--libs", "glib-2.0"], text=True).split()
        commands = [
            ["dotnet", "build", "-o", "out"],
            ["cc", "-o", "driver", "-I", ROOT / "src", "driver.c", *(ROOT / "src/regex").glob("*.c"), *glib],
        ]
        # A file, since a build server that outlives the build would keep a pipe open.
        with (root / "log").open("w") as log:
            builds = [subprocess.Popen(command, cwd=root, stdout=log, stderr=log) for command in commands]
            codes = [build.wait(LIMIT_SECONDS) for build in builds]
        if any(codes):
            raise AssertionError((root / "log").read_text())
        cls.driver, cls.judge = [root / "driver"], ["dotnet", root / "out/Judge.dll"]

    def compare(self, questions: list[Question]) -> tuple[int, int]:
        """Returns how many patterns are valid, and how many mutants they have."""
        answers = [line.split(" ") for line in ask(self.driver, questions)]
        expected: dict[Question, bool] = {}
        mutants: list[Question] = []
        for (options, pattern), (valid, *changed) in zip(questions, answers, strict=True):
            expected[options, pattern] = valid == "1"
            mutants += [(options, bytes.fromhex(mutant).decode()) for mutant in changed]
        claims = [*expected.items(), *((mutant, True) for mutant in mutants)]
        verdicts = ask(self.judge, [question for question, _ in claims])
        wrong = [
            f"{pattern!r} with options {options}: valid is {valid}, but .NET says {verdict}"
            for ((options, pattern), valid), verdict in zip(claims, verdicts, strict=True)
            if valid != (verdict == "ok")
        ]
        self.assertEqual(len(wrong), 0, "\n".join(["disagreements, such as", *sorted(wrong, key=len)[:20]]))
        return sum(expected.values()), len(mutants)

    def test_generated_patterns_and_their_mutants(self) -> None:
        rng = random.Random(SEED)
        valid, mutants = self.compare([(rng.choice(OPTIONS), make_pattern(rng)) for _ in range(PATTERNS)])
        self.assertTrue(PATTERNS / 4 < valid < PATTERNS * 3 / 4, f"{valid} valid patterns make a one-sided test")
        self.assertGreater(mutants, valid)

    def test_classes_that_the_two_passes_read_differently(self) -> None:
        patterns = words(r"[a-[](]]\1 [a-z-[](]]\1 [a-[-[]] [!-\--[](]]\1 [!-\-a-[](]]\1 [!-\-a-[-[]] [!-\---a-[-[]]")
        valid, _ = self.compare([(0, pattern) for pattern in patterns])
        self.assertTrue(0 < valid < len(patterns))

    def test_every_combination_of_options(self) -> None:
        # The automaton is slow to build, so it meets only the options that might rule it out.
        combinations = [options for options in range(4 * NON_BACKTRACKING + 1) if not options & NON_BACKTRACKING]
        combinations += [NON_BACKTRACKING | 1 << bit for bit in range(13)]
        valid, _ = self.compare([(options, "a") for options in combinations])
        self.assertTrue(0 < valid < len(combinations))

    def test_constructs_without_backtracking(self) -> None:
        patterns = [f"(?<a>a)(b){opening}c)d" for opening in GROUPS + CONDITIONS]
        patterns += [f"(?<a>a)(b){atom}" for atom in [r"\G", r"\b", r"\1", r"\k<a>", r"\101", "c+?"]]
        valid, _ = self.compare([(NON_BACKTRACKING, pattern) for pattern in patterns])
        self.assertTrue(0 < valid < len(patterns))

    def test_every_property_name(self) -> None:
        table = (ROOT / "src/regex/properties.c").read_text()
        names = " ".join(re.findall(r'"(.* )"', table)).split()
        variants = {variant for name in names for variant in (name, name[:-1], name.lower(), name + "s")}
        valid, _ = self.compare([(0, rf"\p{{{variant}}}") for variant in sorted(variants)])
        self.assertEqual(valid, len(names))
