"""What is generated from the tables of commands and options: the reference, the schema and the completions."""

import json

import jsonschema

from support import ALLELE, ROOT, AlleleTest, allele, execute

# Each prints what the shell offers after the line in $LINE, with the script in the file 'script'.
ASK = {
    "bash": 'source ./script; read -ra COMP_WORDS <<<"$LINE"; COMP_CWORD=${#COMP_WORDS[@]};'
    " _allele; echo ${COMPREPLY[*]}",
    "zsh": "compdef() {}; compadd() { shift; echo $@ }; source ./script; words=(${=LINE} ''); CURRENT=$#words; _allele",
    "fish": 'source ./script; complete --do-complete "$LINE "',
}


class OptionTable(AlleleTest):
    def test_the_reference_is_current(self) -> None:
        page = (ROOT / "docs/options.md").read_text()
        self.assertEqual(page, allele("options", cwd=ROOT).stdout, "run: make docs")

    def test_the_schema_and_the_program_agree(self) -> None:
        folder = self.temp_folder()
        schema = json.loads(allele("schema", cwd=folder).stdout)
        jsonschema.Draft7Validator.check_schema(schema)
        good = {"mutate": ["**/*.cs"], "mutation-level": "Basic", "thresholds": {"break": 5}, "ignore-noise": True}
        good["timeout-ratio"] = 1.5
        bad = [{"mutat": []}, {"thresholds": {"break": 101}}, {"thresholds": {"top": 1}}, {"reporters": ["paper"]}]
        bad.append({"timeout-ratio": 1})
        for settings in [good, *bad]:
            with self.subTest(settings):
                (folder / "allele.json").write_text(json.dumps(settings))
                run = allele("config", cwd=folder)
                self.assertEqual(jsonschema.Draft7Validator(schema).is_valid(settings), settings is good)
                self.assertEqual(run.code, 0 if settings is good else 3, run)
                self.assertEqual(json.loads(run.stdout or "null"), good if settings is good else None)

    def test_output_that_cannot_be_written_is_a_failure(self) -> None:
        run = execute("bash", "-c", '"$0" schema >/dev/full', ALLELE, cwd=ROOT)
        self.assertEqual(run.code, 1, run)
        self.assertIn("could not be written", run.stdout)

    def test_shells_complete_commands_flags_and_choices(self) -> None:
        folder = self.temp_folder()
        rows = [
            ("allele", "run", "--mutate"),
            ("allele serve", "stdio", "list"),
            ("allele run --timings", "--mutate", "list"),
            ("allele merge a.json", "--reporter", "--mutate"),
            ("allele run -l", "Advanced", "--mutate"),
            ("allele completions", "zsh", "--mutate"),
        ]
        for shell, question in ASK.items():
            (folder / "script").write_text(allele("completions", shell, cwd=folder).stdout)
            for line, offered, withheld in rows:
                with self.subTest(shell=shell, line=line):
                    words = execute(shell, "-c", question, cwd=folder, env={"LINE": line}).stdout.split()
                    self.assertIn(offered, words)
                    self.assertNotIn(withheld, words)
