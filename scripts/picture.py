"""Runs `allele run` in a terminal, on a copy of a project, and draws what is left on the screen as SVG."""

import argparse
import contextlib
import os
import pty
import re
import shutil
import subprocess
import tempfile
from html import escape
from pathlib import Path

COLUMNS = 120
# A changed conditional is too long for the picture.
ARGUMENTS = ["run", "--ignore-mutations", "Conditional"]
LETTER_WIDTH, LINE_HEIGHT, MARGIN = 7.8, 18, 16
ERASE_LINE = "\r\x1b[K"
STYLES = {
    "1": 'font-weight="bold"',
    "2": 'fill="#8b949e"',
    "31": 'fill="#ff7b72"',
    "32": 'fill="#7ee787"',
    "33": 'fill="#e3b341"',
}


def screen_of(allele: Path, folder: Path) -> list[str]:
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "", "LANG": "C.UTF-8"}
    subprocess.run(["stty", "columns", str(COLUMNS), "rows", "50"], stdin=theirs, check=True)
    output = b""
    with subprocess.Popen([allele, *ARGUMENTS], cwd=folder, env=env, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        # A terminal ends with an error, once the other side has closed it.
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 4096):
                output += chunk
    if process.returncode != 0:
        raise SystemExit(output.decode())
    return [line.split(ERASE_LINE)[-1] for line in output.decode().rstrip().split("\r\n")]


def spans_of(line: str) -> str:
    first, *rest = re.split(r"\x1b\[(\d+)m", line)
    pairs = zip(rest[::2], rest[1::2], strict=True)
    return escape(first) + "".join(
        escape(text) if style == "0" else f"<tspan {STYLES[style]}>{escape(text)}</tspan>" for style, text in pairs
    )


def svg_of(lines: list[str]) -> str:
    width, height = round(COLUMNS * LETTER_WIDTH) + 2 * MARGIN, len(lines) * LINE_HEIGHT + 2 * MARGIN
    rows = (
        f'<text x="{MARGIN}" y="{MARGIN + 13 + row * LINE_HEIGHT}" xml:space="preserve">{spans_of(line)}</text>\n'
        for row, line in enumerate(lines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="13" fill="#e6edf3">\n'
        f'<rect width="100%" height="100%" rx="8" fill="#161b22"/>\n{"".join(rows)}</svg>\n'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("allele", type=Path)
    parser.add_argument("project", type=Path)
    parser.add_argument("folder", help="where to run, within the project")
    parser.add_argument("picture", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temp:
        copy = Path(temp) / args.project.name
        shutil.copytree(args.project, copy, ignore=shutil.ignore_patterns("bin", "obj", ".allele"))
        lines = screen_of(args.allele.resolve(), copy / args.folder)
    args.picture.write_text(svg_of([f"\x1b[1m$ allele {' '.join(ARGUMENTS)}\x1b[0m", *lines]))


if __name__ == "__main__":
    main()
