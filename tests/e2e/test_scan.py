"""`allele scan` and the package Allele.Analyzers. The marks that they must meet are in tests/fixtures/scan."""

import json
import os
import re
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import jsonschema

from support import ROOT, TOOLS, AlleleTest, Run, allele, execute, replace_in

FIXTURES = ROOT / "tests/fixtures"
FRAMEWORKS = ["MSTest", "NUnit", "TUnit", "Xunit2", "Xunit3"]
VERSION = allele("version", cwd=ROOT).stdout.split()[-1]

# The file's name, the line, the column, the id, the level and the message.
Diagnostic = tuple[str, int, int, str, str, str]

GROSS = {(3, 38): 4, (3, 42): 1}
REBATE = {(4, 39): 4, (4, 44): 4, (4, 48): 1}


def read_sarif(path: Path) -> list[Diagnostic]:
    found = []
    for result in json.loads(path.read_bytes())["runs"][0]["results"]:
        if result["ruleId"].startswith("FSH") and not result.get("suppressions"):
            place = result["locations"][0]["physicalLocation"]
            name, region = unquote(place["artifactLocation"]["uri"]).rpartition("/")[2], place["region"]
            level, text = result.get("level", "warning"), result["message"]["text"]
            found.append((name, region["startLine"], region["startColumn"], result["ruleId"], level, text))
    return sorted(found)


def warnings_of(run: Run) -> list[str]:
    return sorted(set(re.findall(r"(?:warning|error) (\w+: .*?)(?: \[/.*)?$", run.stdout, re.MULTILINE)))


class ScanTest(AlleleTest):
    def setUp(self) -> None:
        # A value on its way to an analyzer ends at a '#'.
        self.home = self.temp_folder() / "C# work"
        self.root = self.home / "shop"
        shutil.copytree(FIXTURES / "scan", self.root)
        # A folder of its own for the package, since NuGet keeps whatever it first saw of a version.
        usual = Path(os.environ.get("NUGET_PACKAGES", Path.home() / ".nuget/packages"))
        self.env = {
            "AlleleVersion": VERSION,
            "NUGET_PACKAGES": str(self.home / "packages"),
            "RestoreAdditionalProjectSources": str(ROOT / "build/packages"),
            "RestoreAdditionalProjectFallbackFolders": str(usual),
            "ErrorLog": "obj/build.sarif,version=2.1",
        }

    def build(self, folder: str, *args: str) -> Run:
        run = execute("dotnet", "build", "-nodeReuse:false", *args, cwd=self.root / folder, env=self.env)
        self.assertEqual(run.code, 0, run)
        return run

    def unpack_package(self) -> Path:
        shutil.unpack_archive(ROOT / f"build/packages/Allele.Analyzers.{VERSION}.nupkg", self.home / "package", "zip")
        return self.home / "package"

    def built(self, *folders: str) -> list[Diagnostic]:
        return sorted(found for folder in folders for found in read_sarif(self.root / folder / "obj/build.sarif"))

    def scan(self, folder: str, *args: str, code: int = 0) -> tuple[Run, list[Diagnostic]]:
        run = allele("scan", "-r", "sarif", "-r", "json", "-O", self.home, *args, cwd=self.root / folder, env=self.env)
        self.assertEqual(run.code, code, run)
        return run, read_sarif(self.home / "reports/scan-report.sarif")

    def assert_fees(self, found: list[Diagnostic], name: str, gross: str | None) -> None:
        expected = {(*place, "FSH0001"): count for place, count in REBATE.items()}
        expected |= {(*place, gross): count for place, count in GROSS.items() if gross}
        self.assertEqual(dict(Counter(item[1:4] for item in found if item[0] == name)), expected, name)


class EveryFramework(ScanTest):
    def assert_marks_hold(self, found: list[Diagnostic]) -> None:
        expected: Counter[tuple[str, int, str]] = Counter()
        for path in (FIXTURES / "scan").rglob("*.cs"):
            for row, line in enumerate(path.read_text().split("\n"), 1):
                mark = line.partition("//! ")[2]
                for name, times in re.findall(r"(FSH\d+)(?:\*(\d+))?", mark):
                    expected[path.name, row, name] += int(times or 1)
                if words := re.sub(r"FSH\S+ ?", "", mark):
                    self.assertIn(words, " ".join(item[5] for item in found if item[:2] == (path.name, row)))
        others = (item for item in found if not item[0].startswith("Fees."))
        self.assertEqual(Counter((item[0], item[1], item[3]) for item in others), expected)
        self.assertEqual([item[4] for item in found if item[0] == "Lowered.cs"], ["note"])

    def assert_cases(self, framework: str) -> None:
        manifest = (self.root / f"src/{framework}.Tests.net11.0.frameshift").read_text()
        source = (self.root / framework.lower() / "Tests.cs").read_text()
        self.assertEqual(
            dict(re.findall(rf"^T M:Shop\.{framework}\.\w+\.(\w+)\S* (\S+)$", manifest, re.MULTILINE)),
            dict(re.findall(r"(?:void|Task) (\w+)\(.*//= (\S+)", source)),
        )

    def printed(self) -> set[Diagnostic]:
        output = self.build("src", "--no-restore", "--no-incremental", "-p:ErrorLog=").stdout
        lines = re.findall(r"([\w.]+)\((\d+),(\d+)\): warning (FSH\d+): (.*) \[/", output)
        return {(name, int(row), int(column), rule, "warning", text) for name, row, column, rule, text in lines}

    def test_the_build_and_the_command_agree_with_the_marks(self) -> None:
        fees = (self.root / "src/Fees.cs").read_text()
        variants = {"One": "FSH0006", "Two": None, "Weak": "FSH0007"}
        copies = {f"{framework}.{name}": gross for framework in FRAMEWORKS for name, gross in variants.items()}
        for name in copies:
            (self.root / f"src/Fees.{name}.cs").write_text(fees.replace("Shop", f"Shop.{name}"))

        first = [line[:13] for line in warnings_of(self.build(".")) if line.startswith(("FSH", "ALLELE"))]
        self.assertEqual(first, ["FSH0005: Shop"])
        self.build("src", "--no-restore")
        found = self.built("src", *map(str.lower, FRAMEWORKS))
        self.assert_marks_hold(found)
        self.assert_fees(found, "Fees.cs", "FSH0006")
        for name, gross in copies.items():
            self.assert_fees(found, f"Fees.{name}.cs", gross)
        for framework in FRAMEWORKS:
            self.assert_cases(framework)
        block = (self.root / "src/Xunit2.Tests.net11.0.frameshift").read_text().split("\nT ")[1].split("\n")
        members = ["M:Shop.Fees.#ctor", "M:Shop.Fees.Gross(System.Decimal)~System.Decimal", "T:Shop.Fees"]
        self.assertEqual(
            [line for line in block if "Xunit" not in line],
            ["M:Shop.FeeTests.Adds 1", *(f"{marker} {member}" for marker in "RB" for member in members)],
        )
        self.assertEqual(list(self.root.glob("*/bin/**/[Aa]llele*")), [])

        run, scanned = self.scan(".", "--check-manifest")
        self.assertEqual(scanned, found)
        self.assertIn("src/Fees.cs(4,39): warning FSH0001: The mutant '- => +' is reached by no test.\n", run.stdout)
        schema = json.loads((TOOLS / "sarif-2.1.0-rtm.5.json").read_bytes())
        jsonschema.validate(json.loads((self.home / "reports/scan-report.sarif").read_bytes()), schema)
        report = json.loads((self.home / "reports/scan-report.json").read_bytes())
        self.assertEqual(sorted(item["message"] for item in report["diagnostics"]), sorted(item[5] for item in found))

        # Without a log the compiler drops infos, so the analyzer reads only the members that can get a warning.
        self.assertEqual(self.printed(), {item for item in found if item[4] == "warning"})
        (self.root / "src/.editorconfig").write_text("[Fees.cs]\ndotnet_diagnostic.FSH0006.severity = warning\n")
        self.assert_fees(list(self.printed()), "Fees.cs", "FSH0006")


class ChangingTests(ScanTest):
    def test_manifests_follow_a_run_and_a_deleted_test(self) -> None:
        (self.root / "xunit2/Tests.cs").unlink()
        older = self.root / "xunit2/Xunit2.Tests.frameshift-tests"
        older.write_text("frameshift-test-surface/1\n")
        item = f'<ItemGroup><AdditionalFiles Include="../xunit2/{older.name}" /></ItemGroup>'
        replace_in(self.root / "src/Shop.csproj", "</Project>", f"{item}</Project>")
        run = allele("run", "--manifest-only", cwd=self.root / "xunit2", env=self.env)
        self.assertEqual(run.code, 0, run)
        self.assertEqual(
            re.findall(r"^[TR] .*", (self.root / "src/Xunit2.Tests.run.frameshift").read_text(), re.MULTILINE),
            ["T M:Shop.ReachTests.Reflects 1", "R M:Shop.Reach.Entry.Reflected~System.Int32"],
        )

        (self.root / "xunit2/FeeTests.cs").unlink()
        replace_in(self.root / ".editorconfig", "suggestion", "error")
        _, scanned = self.scan("xunit2", "--check-manifest", code=12)
        self.assert_fees(scanned, "Fees.cs", "FSH0001")
        self.assertIn("tests: 0 added, 1 removed", next(item[5] for item in scanned if item[0] == older.name))
        self.assertEqual([item[4] for item in scanned if item[0] == "Lowered.cs"], ["error"])
        self.assertIn("FSH0006", [item[3] for item in scanned if item[5].endswith("ReachTests.Reflects")])

        replace_in(self.root / ".editorconfig", "error", "none")
        self.build("xunit2", "--no-restore")
        self.build("src", "--no-restore")
        self.assertEqual(self.built("src"), [item for item in scanned if item[0] not in {older.name, "Lowered.cs"}])
        self.assertEqual(len(list(self.root.glob("*/*.frameshift*"))), 2)
        self.assertNotIn(older.name, [item[0] for item in self.built("xunit2")])


class OtherHosts(ScanTest):
    def script(self, name: str, body: str) -> Path:
        path = self.home / name
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    def test_sdk_8_with_old_frameworks_bad_manifests_and_a_bad_helper(self) -> None:
        self.env |= self.older_dotnet(8) | {"ErrorLog": ""}
        (self.root / "global.json").write_text('{"sdk": {"version": "8.0.100", "rollForward": "latestFeature"}}')
        for path in self.root.glob("src/*.cs"):
            if path.name != "Fees.cs":
                path.unlink()
        replace_in(
            self.root / "Directory.Build.props",
            "<TargetFramework>net11.0</TargetFramework>\n    <ImplicitUsings>enable</ImplicitUsings>",
            "<TargetFrameworks>netstandard2.0;net472</TargetFrameworks><LangVersion>12</LangVersion>",
        )
        lines = ["frameshift-test-surface/1", "T M:Adds 2", "R M:Shop.Fees.Gross(System.Decimal)"]
        (self.root / "src/Old.FrameShift-Tests").write_text("\r\n".join(lines), "utf-8-sig")
        (self.root / "src/Torn.frameshift").write_text("\n".join([*lines[:2], "<<<<<<< ours", lines[2]]))

        run = self.build("src")
        self.assertEqual([line[:7] for line in warnings_of(run)], ["FSH0001"] * 9 + ["FSH0003"])
        self.assertIn("line 3: a merge conflict", warnings_of(run)[-1])
        for framework in ["netstandard2.0", "net472"]:
            self.assertRegex(run.stdout, rf"Fees.cs\(4,48\): warning FSH0001.*={framework}\]")

        for helper, cause in [("/no/such", "does not exist"), (self.script("crash", "kill -SEGV $$"), "stopped")]:
            run = self.build(
                "src", "--no-restore", "-f", "net472", f"-p:AlleleHelper={helper}", "-p:TreatWarningsAsErrors=true"
            )
            (warning,) = warnings_of(run)
            self.assertRegex(warning, f"^ALLELE001: .*{cause}")

    def test_a_workspace_follows_unsaved_edits_and_properties_and_cancels(self) -> None:
        package = self.unpack_package()
        helper = next(package.glob("tools/*/allele"))
        helper.chmod(0o755)
        stalling = self.script("stall", 'echo $$ >"$0.new" && mv "$0.new" "$0.pid" && exec sleep 600')
        editor = self.copy_case("scan-editor", FIXTURES).root
        library = package / "analyzers/dotnet/cs/Allele.Analyzers.dll"
        run = execute("dotnet", "run", "--", library, helper, stalling, cwd=editor)
        expected = re.findall(r"//> (.*)", (editor / "Program.cs").read_text())
        self.assertEqual(run.stdout.splitlines()[-len(expected) :], expected, run)
        command = Path("/proc") / (self.home / "stall.pid").read_text().strip() / "cmdline"
        self.assertFalse(command.exists() and command.read_bytes(), "the helper is still running")


class Targets(ScanTest):
    def test_properties_and_references_decide_what_is_written_and_read(self) -> None:
        xunit = '<PackageReference Include="XUnit.v3" />'
        references = (
            '<ProjectReference Include="../src/Shop.csproj" />'
            '<ProjectReference Include="../nunit/NUnit.Tests.csproj" />'
            '<ProjectReference Include="../none/a.proj" OutputItemType="Analyzer" />'
            '<ProjectReference Include="../test/a.proj" ReferenceOutputAssembly="false" />'
            '<ProjectReference Include="../quiet/a.proj" DisableFrameShift="true" />'
        )
        frameworks = {"TargetFrameworks": " net8.0 ; net11.0"}
        # Properties, items and a manifest that exists. Then the manifest written, the one read, and FSH0005.
        cases: dict[str, tuple[dict[str, str], str, str, str]] = {
            "none": ({}, "", "", "||FSH0005"),
            "test": ({"IsTestProject": "true"}, "", "", "|"),
            "marked": ({"FrameShiftIsTestProject": " True "}, "", "", "|"),
            "quiet": ({"FrameShiftSuppressSetupWarning": "TRUE"}, "", "", "|"),
            "design": ({"DesignTimeBuild": "true"}, "", "", "|"),
            "off": ({"FrameShiftEnabled": " False "}, xunit, "", "|"),
            "found": ({}, "", "deep/x.frameshift", "|x.frameshift"),
            "unlisted": ({"EnableDefaultItems": "false"}, "", "x.frameshift", "||FSH0005"),
            "refused": ({"FrameShiftEnableDefaultManifestItems": "false"}, "", "x.frameshift", "||FSH0005"),
            "alone": ({}, xunit, "a.net11.0.frameshift", "alone/a.net11.0.frameshift|"),
            "referring": ({}, xunit + references, "", "src/a.net11.0.frameshift|"),
            "older": ({}, xunit + references, "a.frameshift-tests", "older/a.frameshift-tests|"),
            "named": ({"FrameShiftTestSurfaceManifestFile": " ../b.frameshift "}, xunit, "", "b.frameshift|"),
            "asked": ({"FrameShiftWriteTestSurfaceManifest": "true"}, "", "", "asked/a.net11.0.frameshift|"),
            "declined": ({"FrameShiftWriteTestSurfaceManifest": "false"}, xunit, "x.frameshift", "|x.frameshift"),
            "first": (frameworks | {"TargetFramework": "net8.0"}, xunit, "", "first/a.net8.0.frameshift|"),
            "second": (frameworks, xunit, "", "|"),
        }
        targets = self.unpack_package() / "build/Allele.Analyzers.targets"
        for name, (properties, items, manifest, _) in cases.items():
            (self.root / name / "deep").mkdir(parents=True)
            (self.root / name / manifest).touch()
            values = {"TargetFramework": "net11.0", "IntermediateOutputPath": "obj"} | properties
            (self.root / name / "a.proj").write_text(f"""<Project>
                <PropertyGroup>{"".join(f"<{key}>{value}</{key}>" for key, value in values.items())}</PropertyGroup>
                <ItemGroup>{items}</ItemGroup>
                <Import Project="{targets}" />
                <Target Name="CoreCompile">
                  <PropertyGroup Condition="'$(_AlleleFresh)' != ''"><Kept>$(_AlleleManifest)</Kept></PropertyGroup>
                  <PropertyGroup><Read>@(AdditionalFiles->'%(Filename)%(Extension)')</Read></PropertyGroup>
                  <WriteLinesToFile File="said" Lines="$(Kept)|$(Read)" />
                </Target></Project>""")
        projects = ";".join(f"{name}/a.proj" for name in cases)
        (self.root / "all.proj").write_text(
            f'<Project><Target Name="All"><MSBuild Projects="{projects}" Targets="CoreCompile" /></Target></Project>'
        )
        run = execute("dotnet", "msbuild", "-nodeReuse:false", "all.proj", cwd=self.root)
        self.assertEqual(run.code, 0, run)
        said = {name: (self.root / name / "said").read_text().strip().removeprefix(f"{self.root}/") for name in cases}
        for name in re.findall(r"/(\w+)/a.proj : warning FSH0005", run.stdout):
            said[name] += "|FSH0005"
        self.assertEqual(said, {name: case[-1] for name, case in cases.items()})
