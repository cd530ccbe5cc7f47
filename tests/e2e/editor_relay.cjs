// Drives a server as an editor does, with vscode-jsonrpc, and checks all that it says against the protocol's schemas.
//
// Usage: node editor_relay.cjs TOOLS PROGRAM ARGUMENT...
// It prints the server's process id. Then each line of input is a request, {method, params}, or {raw} bytes to send
// first. Each request gets a line of output: {result or error, progress, faults}.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { createRequire } = require("node:module");
const net = require("node:net");
const readline = require("node:readline");

const [tools, program, ...args] = process.argv.slice(2);
const installed = createRequire(`${tools}/`);
const rpc = installed("vscode-jsonrpc/node");
const msp = installed("mutation-server-protocol");

async function connect(server) {
  const log = readline.createInterface({ input: server.stderr }).on("line", (line) => console.error(line));
  if (!args.includes("socket")) return [server.stdout, server.stdin];
  const [line] = await once(log, "line");
  const socket = net.connect(Number(line.match(/port (\d+)/)[1]), "127.0.0.1");
  return [socket, socket];
}

async function main() {
  const schemas = { configure: msp.ConfigureResult, discover: msp.DiscoverResult, mutationTest: msp.MutationTestResult };
  const server = spawn(program, args);
  const ended = once(server, "exit");
  const [input, output] = await connect(server);
  const connection = rpc.createMessageConnection(input, output);
  let progress = [];
  let faults = [];
  const checked = (schema, value) => {
    faults.push(...(schema.safeParse(value).error?.issues ?? []));
    return value;
  };
  connection.onNotification("reportMutationTestProgress", (params) => {
    progress.push(checked(msp.MutationTestResult, params));
  });
  connection.onError(([error]) => faults.push(String(error)));
  connection.onClose(() => connection.dispose());
  connection.listen();
  console.log(server.pid);

  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { raw, method, params } = JSON.parse(line);
    if (raw) output.write(raw);
    const reply = await connection.sendRequest(method, params).then(
      (result) => ({ result: checked(schemas[method], result) }),
      ({ code, message }) => ({ error: { code, message } }),
    );
    console.log(JSON.stringify({ ...reply, progress, faults }));
    [progress, faults] = [[], []];
  }
  // As the VS Code extension ends it.
  server.kill();
  [process.exitCode] = await ended;
  output.destroy();
}

main();
