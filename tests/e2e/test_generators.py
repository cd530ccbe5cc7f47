"""Allele.Generators.Testing: its own tests, the example's, and its packages in a project outside the repository."""

import os
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

from support import PACKAGES, ROOT, AlleleTest, execute

LIBRARY = "Allele.Generators.Testing"
VERSION = ElementTree.parse(ROOT / LIBRARY / "Package.props").findtext(".//Version")


class GeneratorsTest(AlleleTest):
    @classmethod
    def setUpClass(cls) -> None:
        run = execute("make", "package", cwd=ROOT)
        if run.code != 0:
            raise RuntimeError(f"make package: {run}")

    def dotnet_test(self, folder: Path, *args: str, env: dict[str, str] | None = None) -> dict[str, str | None]:
        """The tests that ran, each with its failure message or None. Release reuses the build of the packages."""
        results = self.temp_folder() / "results.trx"
        run = execute(
            "dotnet", "test", "-c", "Release", "--logger", f"trx;LogFileName={results}", *args, cwd=folder, env=env
        )
        self.assertTrue(results.exists(), run)
        outcomes = {
            test.attrib["testName"]: None if test.get("outcome") == "Passed" else test.findtext(".//{*}Message", "")
            for test in ElementTree.parse(results).iterfind(".//{*}UnitTestResult")
        }
        self.assertTrue(outcomes, run)
        self.assertEqual(run.code == 0, set(outcomes.values()) == {None}, run)
        return outcomes

    def assert_all_pass(self, folder: Path) -> None:
        failures = {name: message for name, message in self.dotnet_test(folder).items() if message is not None}
        self.assertEqual(failures, {})

    def assert_consumer_works(self, framework: str, passing: set[str]) -> None:
        project = self.copy_case("consumer", ROOT / "tests/generators").root
        # NuGet never looks again at a version that it has unpacked. So ours go to a new folder, and the usual one
        # only spares the downloads of the others.
        usual = Path(os.environ.get("NUGET_PACKAGES", Path.home() / ".nuget/packages"))
        unpacked, others = self.temp_folder(), self.temp_folder()
        for package in usual.glob("*"):
            if not package.name.startswith(LIBRARY.lower()):
                (others / package.name).symlink_to(package)
        outcomes = self.dotnet_test(
            project,
            f"-p:Framework={framework}",
            f"-p:AlleleVersion={VERSION}",
            f"-p:RestoreAdditionalProjectSources={PACKAGES}",
            f"-p:RestoreAdditionalProjectFallbackFolders={others}",
            env={"NUGET_PACKAGES": str(unpacked)},
        )
        by_method = {name.rpartition(".")[2]: message for name, message in outcomes.items()}
        self.assertIn(
            "GeneratorAssertionException : Expected 1 generated source, but found 0.\nGenerated sources: (none)",
            by_method.pop("FailsOnPurpose") or "",
        )
        self.assertEqual(by_method, dict.fromkeys(passing))

    def test_library(self) -> None:
        self.assert_all_pass(ROOT / "tests/generators/library")

    def test_example(self) -> None:
        self.assert_all_pass(ROOT / "examples/generator/tests")

    def test_packages_under_xunit(self) -> None:
        self.assert_consumer_works("xunit", {"ASoundGeneratorPasses", "AFixFromAGroupAppliesEverywhere"})

    def test_package_under_nunit(self) -> None:
        self.assert_consumer_works("nunit", {"ASoundGeneratorPasses"})

    def test_packages_have_documentation_and_need_only_roslyn(self) -> None:
        needs = {
            LIBRARY: {"Microsoft.CodeAnalysis.CSharp": "4.8.0"},
            f"{LIBRARY}.CodeFixes": {LIBRARY: VERSION, "Microsoft.CodeAnalysis.CSharp.Workspaces": "4.8.0"},
        }
        for name, expected in needs.items():
            with self.subTest(name), ZipFile(PACKAGES / f"{name}.{VERSION}.nupkg") as package:
                self.assertIn(f"lib/net8.0/{name}.xml", package.namelist())
                dependencies = ElementTree.fromstring(package.read(f"{name}.nuspec")).iterfind(".//{*}dependency")
                self.assertEqual({each.get("id"): each.get("version") for each in dependencies}, expected)
