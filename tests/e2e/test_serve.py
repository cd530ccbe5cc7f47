"""The server, as an editor sees it. Every reply and notification is checked against the protocol's own schemas."""

import os
import socket
import subprocess
from pathlib import Path

from scripts.editor_client import EditorClient
from support import ALLELE, LIMIT_SECONDS, AlleleTest, allele, replace_in

PRICES = "../src/Prices.cs"
METHOD_NOT_FOUND, INVALID_PARAMS, REQUEST_FAILED = -32601, -32602, -32803
MALFORMED = [
    "no header\r\n",
    "Content-Length: many\r\n\r\n",
    "Content-Length: 99999999999\r\n\r\n",
    "Content-Length: 4\r\n\r\n{no}",
    'Content-Length: 2\r\n\r\n{"longer":"than stated"}',
    "Content-Length: 200\r\n\r\n" + "[" * 200,
]


def statuses(result):
    return {mutant["description"]: mutant["status"] for file in result["files"].values() for mutant in file["mutants"]}


class Serve(AlleleTest):
    def start(self, cwd, *args):
        self.temp = self.temp_folder()
        self.log = self.temp / "log"
        with self.log.open("w") as log:
            client = EditorClient([str(ALLELE), "serve", *args], cwd, log, os.environ | {"TMPDIR": str(self.temp)})
        self.addCleanup(client.close)
        return client

    def result(self, client, method, params):
        reply = client.ask(method, params)
        self.assertNotIn("error", reply, self.log.read_text())
        return reply["result"]

    def builds(self):
        return self.log.read_text().count("Building ")

    def test_an_editing_session(self):
        case = self.copy_case("xunit2")
        source, tests = case.root / "src/Prices.cs", case.root / "tests/PricesTests.cs"
        replace_in(source, "public static bool FreeShipping", "/* é😀 */ public static bool FreeShipping")
        (case.root / "src/Empty.cs").write_text("namespace Shop;\n")
        client = self.start(case.cwd, "stdio")
        self.assertEqual(self.result(client, "configure", {}), {"version": "0.4.0"})

        found = self.result(client, "discover", {})["files"]
        self.assertEqual(list(found), [PRICES])
        boundary = next(mutant for mutant in found[PRICES]["mutants"] if mutant["description"] == ">= => >")
        start, end = boundary["location"]["start"], boundary["location"]["end"]
        units = source.read_text().split("\n")[start["line"] - 1].encode("utf-16-le")
        self.assertEqual(units[2 * start["column"] - 2 : 2 * end["column"] - 2].decode("utf-16-le"), "total >= 50")

        # The extension's watcher gives absolute paths, and its test runner those from the workspace.
        for path, expected in [
            (str(source), found),
            ("src/", found | {"../src/Empty.cs": {"mutants": []}}),
            ("PricesTests.cs", {}),
            ("Missing.cs", {}),
        ]:
            self.assertEqual(self.result(client, "discover", {"files": [{"path": path}]})["files"], expected, path)

        method = {"files": [{"path": PRICES, "range": boundary["location"]}]}
        reply = client.ask("mutationTest", method)
        self.assertEqual(statuses(reply["result"]), {">= => >": "Survived", ">= => <": "Killed"})
        self.assertEqual(
            {k: v for part in reply["progress"] for k, v in statuses(part).items()}, statuses(reply["result"])
        )
        killed = next(mutant for mutant in reply["result"]["files"][PRICES]["mutants"] if mutant["killedBy"])
        self.assertIn("ShipsLargeOrdersFree", killed["killedBy"][0])

        replace_in(source, "total >= 50;", "total >= fifty;")
        error = client.ask("mutationTest", method)["error"]
        self.assertEqual(error["code"], REQUEST_FAILED)
        self.assertRegex(error["message"], r"Prices.cs\(14,\d+\): error CS0103")

        # The tests pass only if both edits are compiled in.
        replace_in(source, "total >= fifty;", "total >= 50;")
        replace_in(source, "=> net + tax;", "=> net + tax + 1;")
        replace_in(tests, "Assert.Equal(12, Prices.Total", "Assert.Equal(13, Prices.Total")
        replace_in(tests, "[InlineData(90, true)]", "[InlineData(50, true)]")
        by_id = {"mutants": {PRICES: {"mutants": [boundary]}}}
        self.assertEqual(statuses(self.result(client, "mutationTest", by_id)), {">= => >": "Killed"})
        self.assertEqual(self.builds(), 1)

        # The tests' assembly holds a copy of a default value, so it has to be compiled again.
        replace_in(source, "Refund(int paid, int fee)", "Refund(int paid, int fee = 1)")
        self.assertIn(PRICES, self.result(client, "discover", {})["files"])
        self.assertEqual(self.builds(), 2)

        self.assertEqual(client.close(), 0)
        self.assertEqual(list(self.temp.glob("allele-*")), [])
        self.assertFalse((case.cwd / ".allele").exists())

    def test_bad_messages_on_both_channels(self):
        folder = self.temp_folder()
        (folder / "allele.json").write_text('{"mutation-levle": "Basic"}')
        (folder / "other.json").write_text("{}")
        for channel in [["stdio", "--", "--mutation-level", "Basic"], ["socket", "--port", "0"]]:
            with self.subTest(channel[0]):
                client = self.start(folder, *channel)
                self.assertIn("mutation-level", client.ask("configure", {"configFilePath": ""})["error"]["message"])
                for raw in MALFORMED:
                    reply = client.ask("configure", {"configFilePath": "other.json"}, raw)
                    self.assertEqual(reply["result"], {"version": "0.4.0"}, raw)
                self.assertEqual(client.ask("shutdown", {})["error"]["code"], METHOD_NOT_FOUND)
                for params in [{"files": 3}, {"files": [{}]}, {"files": [{"path": "a", "range": {}}]}, {"mutants": []}]:
                    self.assertEqual(client.ask("mutationTest", params)["error"]["code"], INVALID_PARAMS, params)
                self.assertEqual(client.ask("discover", {})["error"]["code"], REQUEST_FAILED)
                self.assertEqual(client.close(), 0)

    def test_a_socket_takes_clients_in_turn_but_no_web_request(self):
        folder = self.temp_folder()
        body = b'{"jsonrpc":"2.0","id":7,"method":"configure"}'
        message = b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
        command = [ALLELE, "serve", "socket", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
            try:
                port = int(server.stderr.readline().split()[3])

                def answer(request):
                    with socket.create_connection(("127.0.0.1", port), LIMIT_SECONDS) as link:
                        link.sendall(request)
                        link.shutdown(socket.SHUT_WR)
                        return link.makefile("rb").read()

                self.assertNotIn(b"0.4.0", answer(b"POST / HTTP/1.1\r\n" + message))
                self.assertIn(b'"id":7,"result":{"version":"0.4.0"}', answer(message))
                self.assertIn(f" 0100007F:{port:04X} 00000000:0000 ", Path("/proc/net/tcp").read_text())
                second = allele("serve", "socket", "--port", str(port), cwd=folder)
                self.assertEqual((second.code, "in use" in second.stderr), (1, True), second)
            finally:
                server.terminate()
