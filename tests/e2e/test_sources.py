"""Source files as editors save them and as tools write them: positions stay exact, and size breaks nothing."""

from support import ROOT, AlleleTest, Case, allele, mutants_of, span_of

# The second sum has a switch around two lines, so the woven text needs a #line to keep the numbers after it.
SAMPLE = """using System.Runtime.CompilerServices;
public static partial class Saved
{
PREFIX    public static string NAME(int a) => /*TEXT*/ string.Join('|', "TEXT".Length, (int)"TEXT"[0], a + 2, Line(), a
        * 3, Line());
}
"""
QUOTED = '"ab"'
HELPER = "partial class Saved { static int Line([System.Runtime.CompilerServices.CallerLineNumber] int n = 0) => n; }"


def sample(name: str, text: str = "x", prefix: str = "") -> str:
    return SAMPLE.replace("NAME", name).replace("TEXT", text).replace("PREFIX", prefix)


# By the name of the file and its method: the bytes, the line of `a + 2`, and what the method returns.
FILES = {
    "Plain": (sample("Plain").encode(), 4, "1|120|6|4|12|5"),
    "Bom": (sample("Bom").encode("utf-8-sig"), 4, "1|120|6|4|12|5"),
    "Crlf": (sample("Crlf").replace("\n", "\r\n").encode(), 4, "1|120|6|4|12|5"),
    "Cr": (sample("Cr").replace("\n", "\r").encode(), 1, "1|120|6|4|12|5"),
    "Tabs": (sample("Tabs").replace("    ", "\t").encode(), 4, "1|120|6|4|12|5"),
    "Astral": (sample("Astral", "😀é").encode(), 4, "3|55357|6|4|12|5"),
    "Utf16": (sample("Utf16", "é").encode("utf-16"), 4, "1|233|6|4|12|5"),
    # The compiler reads a byte that is not UTF-8 as U+FFFD.
    "Latin": (sample("Latin", "é").encode("latin-1"), 4, "1|65533|6|4|12|5"),
    "Separator": (sample("Separator", prefix="\u2028").encode(), 4, "1|120|6|5|12|6"),
    "Renumbered": (sample("Renumbered", prefix='#line 70 "Other.cs"\n').encode(), 5, "1|120|6|70|12|71"),
    "Mapped": (sample("Mapped", prefix='#line (70, 1) - (71, 1) "Other.cs"\n').encode(), 5, "1|120|6|70|12|71"),
    "Linked": (sample("Linked").encode(), 4, "1|120|6|4|12|5"),
}
LINKING_PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <ItemGroup><Compile Include="../shared/Linked.cs" Link="Elsewhere/Linked.cs" /></ItemGroup>
</Project>
"""


class Sources(AlleleTest):
    def frame(self, assertions: list[str]) -> Case:
        """A library with nothing to mutate yet, and one test."""
        root = self.copy_case("programs", parent=ROOT / "tests/fixtures").root
        (root / "tests/Tests.cs").write_text(
            f"public class Tests {{ [Fact] public void Test() {{ {''.join(assertions)} }} }}"
        )
        return Case(root, root / "tests", [])

    def test_positions(self) -> None:
        case = self.frame([f'Assert.Equal("{result}", Saved.{name}(4));' for name, (*_, result) in FILES.items()])
        paths = {name: f"{'shared' if name == 'Linked' else 'src'}/{name}.cs" for name in FILES}
        (case.root / "shared").mkdir()
        (case.root / "src/Samples.csproj").write_text(LINKING_PROJECT)
        (case.root / "src/Helper.cs").write_text(HELPER)
        for name, (content, *_) in FILES.items():
            (case.root / paths[name]).write_bytes(content)

        report = self.run_case(case)
        self.assertEqual(set(report["files"]), set(paths.values()))
        for name, (_, line, _) in FILES.items():
            with self.subTest(name):
                file = report["files"][paths[name]]
                [mutant] = [mutant for mutant in file["mutants"] if mutant["replacement"] == "a - 2"]
                self.assertEqual(mutant["location"]["start"]["line"], line)
                self.assertEqual(file["source"][span_of(file["source"], mutant)], "a + 2")
        self.assertEqual({mutant["status"] for mutant in mutants_of(report)}, {"Killed"})

    def test_long_and_deep_code(self) -> None:
        # A method's name, its code, and what that returns for 3 and "s".
        methods = {
            # More switches than may nest, so that the outermost sums get builds of their own.
            "Sum": (f"=> {' + '.join(['a'] * 503)};", 1509),
            "Concatenation": (f"=> ({' + '.join(['s'] * 5000)} + a * 10).Length;", 5002),
            "Parentheses": (f"=> {'(' * 500}a + 1{')' * 500};", 4),
            "Blocks": (f"{{ {'{' * 300} return a + 1; {'}' * 300} }}", 4),
        }
        case = self.frame([f'Assert.Equal({result}, Big.{name}(3, "s"));' for name, (_, result) in methods.items()])
        members = [f"public static int {name}(int a, string s) {code}" for name, (code, _) in methods.items()]
        (case.root / "src/Big.cs").write_text("public class Big {\n" + "\n".join(members) + "\n}")
        statuses = [mutant["status"] for mutant in mutants_of(self.run_case(case)) if mutant["status"] != "Ignored"]
        self.assertEqual(statuses, ["Killed"] * (502 + 3))

    def test_every_term_of_a_long_sum_has_its_mutant(self) -> None:
        case = self.frame([])
        (case.root / "src/Big.cs").write_text(f"class Big {{ int Sum(int a) => {'+'.join(['a'] * 5000)}; }}")
        (case.root / "src/Text.cs").write_text(f"class Text {{ string Sum() => {' + '.join([QUOTED] * 5000)}; }}")
        run = allele("list", cwd=case.cwd)
        self.assertEqual(
            (run.code, run.stdout.count("+ => -"), run.stdout.count(f'{QUOTED} => ""')), (0, 4999, 5000), run
        )
