"""Each way of installing gives a program that works far from the checkout, in a folder with a space in its name."""

import json
import re
import tarfile
from pathlib import Path
from unittest import mock

from support import PACKAGES, ROOT, AlleleTest, Run, allele, execute, load_report

VERSION = re.findall(r"project\(allele VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
ONLY_OUR_PACKAGES = f"""<configuration>
  <packageSources><clear /><add key="local" value="{PACKAGES}" /></packageSources>
</configuration>"""

STRYKER_CONFIG = """\ufeff{
  // No solution, so each test project is built by itself.
  "stryker-config": {
    "test-projects": ["tests\\\\Core.Tests\\\\Core.Tests.csproj", "tests/Extra.Tests"],
    "mutate": ["!**/Prices.cs"],
    "reporters": ["Json", "Html"],
    "report-file-name": "shop",
    "thresholds": { "high": 100, "low": 100, "break": 100 }
  }
}
"""


class Install(AlleleTest):
    @classmethod
    def setUpClass(cls) -> None:
        run = execute("make", "package", cwd=ROOT)
        if run.code != 0:
            raise RuntimeError(f"make package: {run}")

    def setUp(self) -> None:
        self.home = self.temp_folder() / "my home"
        self.home.mkdir()
        (self.home / "nuget.config").write_text(ONLY_OUR_PACKAGES)
        # NuGet never looks again at a version that it has unpacked.
        self.env = {"DOTNET_CLI_HOME": str(self.home), "NUGET_PACKAGES": str(self.home / "packages")}

    def succeed(self, *command: str | Path, cwd: Path | None = None) -> Run:
        run = execute(*command, cwd=cwd or self.home, env=self.env)
        self.assertEqual(run.code, 0, run)
        return run

    def assert_is_allele(self, *command: str | Path) -> None:
        self.assertEqual(self.succeed(*command, "--version").stdout, f"allele {VERSION}\n")
        refusal = execute(*command, "run", "--mutation-level", "é b", cwd=self.home, env=self.env)
        self.assertEqual(refusal.code, 3, refusal)
        self.assertIn("'é b'", refusal.stdout)

    def install_tool(self) -> Path:
        self.succeed("dotnet", "tool", "install", "allele", "--tool-path", "tools")
        self.assert_is_allele(self.home / "tools/allele")
        self.succeed("dotnet", "new", "tool-manifest")
        self.succeed("dotnet", "tool", "install", "allele")
        self.assert_is_allele("dotnet", "allele")
        return self.home / "tools/allele"

    def test_the_tool_runs_a_stryker_configuration(self) -> None:
        program = self.install_tool()
        root = self.copy_case("layout").root
        root = root.rename(root.with_name("my shop"))
        (root / "stryker-config.json").write_text(STRYKER_CONFIG, newline="\r\n")
        with mock.patch("support.ALLELE", program):
            run = allele("run", "--output", "out", cwd=root)
        self.assertEqual(run.code, 2, run)
        self.assertIn("below the 100% of --break-at", run.stderr)
        report = load_report(root / "out/reports/shop.json")
        self.assertEqual({Path(name).name for name in report["files"]}, {"Orders.cs"})
        self.assertEqual(report["thresholds"], {"high": 100, "low": 100})
        self.assertIn('"Killed"', json.dumps(report))
        self.assertTrue((root / "out/reports/shop.html").exists())

    def test_sdk_8_takes_the_same_package(self) -> None:
        self.env |= self.older_dotnet(8) | {"TMPDIR": str(temp := self.temp_folder())}
        (self.home / "global.json").write_text('{"sdk": {"version": "8.0.100", "rollForward": "latestFeature"}}')
        self.install_tool()
        self.assertEqual(list(temp.glob("clr-debug-pipe-*")), [])

    def test_the_archive_needs_only_the_c_library_and_carries_licences(self) -> None:
        with tarfile.open(next(PACKAGES.glob(f"allele-{VERSION}-*.tar.gz"))) as archive:
            archive.extractall(self.home)
        folder = self.home / "allele"
        self.assert_is_allele(folder / "allele")
        headers = self.succeed("objdump", "-p", folder / "allele", *folder.glob("lib/*.so")).stdout
        needed = set(re.findall(r"NEEDED +([a-z]+)", headers))
        self.assertEqual(needed - {"libm", "ld", "libdl", "libpthread"}, {"libc"})
        licences = " ".join(path.name for path in (folder / "licenses").iterdir())
        for part in ["glib", "LGPL", "pcre2", "json-c", "yaml", "sqlite", "mutation-testing-elements"]:
            self.assertIn(part, licences)

    def test_make_install_and_uninstall(self) -> None:
        prefix = self.home / "my prefix"
        for _ in range(2):
            self.succeed("make", "install", f"PREFIX={prefix}", cwd=ROOT)
        self.assert_is_allele(prefix / "bin/allele")
        self.assertTrue((prefix / "bin/allele").resolve().with_name("lib").is_dir())
        self.assertIn("_allele", (prefix / "share/bash-completion/completions/allele").read_text())
        self.succeed("make", "uninstall", f"PREFIX={prefix}", cwd=ROOT)
        self.assertEqual([path for path in prefix.rglob("*") if not path.is_dir()], [])
