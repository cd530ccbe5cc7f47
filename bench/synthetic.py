"""Writes a library of any size with an xUnit suite. Each method has its own quick test, which kills its mutants."""

from pathlib import Path
from shutil import copy

MUTANTS_PER_METHOD = 10
METHODS_PER_CLASS = 100
LEDGER = Path(__file__).parent / "ledger"


def method(number: int) -> str:
    terms = " + ".join(f"x * {number + term}" for term in range(2, 2 + MUTANTS_PER_METHOD // 2))
    return f"    public static long M{number}(long x) => {terms} + x;\n"


def test(owner: str, number: int) -> str:
    factor = sum(number + term for term in range(2, 2 + MUTANTS_PER_METHOD // 2)) + 1
    return f"    [Xunit.Fact] public void M{number}() => Xunit.Assert.Equal({7 * factor}, {owner}.M{number}(7));\n"


def write_solution(folder: Path, mutants: int) -> Path:
    """Returns the folder of the tests."""
    for project in ("src/Ledger.csproj", "tests/Ledger.Tests.csproj", "Directory.Build.props"):
        (folder / project).parent.mkdir(parents=True, exist_ok=True)
        copy(LEDGER / project, folder / project)
    methods = -(-mutants // MUTANTS_PER_METHOD)
    for first in range(0, methods, METHODS_PER_CLASS):
        numbers = range(first, min(first + METHODS_PER_CLASS, methods))
        name = f"C{first}"
        (folder / f"src/{name}.cs").write_text(f"public static class {name}\n{{\n{''.join(map(method, numbers))}}}\n")
        tests = "".join(test(name, number) for number in numbers)
        (folder / f"tests/{name}Tests.cs").write_text(f"public class {name}Tests\n{{\n{tests}}}\n")
    return folder / "tests"
