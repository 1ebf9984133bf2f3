// `zxkit dap` with the protocol's own test client. ZXKIT names the binary.

import assert from "node:assert/strict";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";

const THREAD = { threadId: 1 };

// The same program in each dialect: line 3 calls line 6, which counts in memory.
const SOURCES = {
  native: " section code\nmain: ld b, 3\n.loop: call count\n djnz .loop\n jr $\n",
  pasmo: " ORG 8000h\nmain LD B, 3\nloop CALL count\n DJNZ loop\n JR $\n",
  sjasmplus: " device zxspectrum128 : org #8000\nmain ld b, 3\n1 call count\n djnz 1B\n jr $\n",
};
const COUNT = "count: ld hl, total\n inc (hl)\n ret\ntotal: db 0\n";

/** Starts an adapter, and gives it with the arguments that launch a source. */
async function start(context, source) {
  assert.ok(process.env.ZXKIT, "ZXKIT must name the zxkit binary");
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "zxkit-")));
  const program = join(folder, "game.asm");
  writeFileSync(program, source);
  const client = new DebugClient(process.env.ZXKIT, "dap", "zxkit");
  client.defaultTimeout = 60_000;
  await client.start();
  context.after(async () => {
    await client.stop();
    rmSync(folder, { recursive: true });
  });
  return { client, launch: { program, window: false, rom: false } };
}

async function stopsAt(client, request, reason, line) {
  await Promise.all([client.assertStoppedLocation(reason, { line }), request()]);
}

async function value(client, expression) {
  return (await client.evaluateRequest({ expression, frameId: 1 })).body.result;
}

for (const [dialect, source] of Object.entries(SOURCES)) {
  for (const machine of ["48", "128"]) {
    test(`steps both ways through ${dialect} source on a ${machine}K`, async (context) => {
      const { client, launch } = await start(context, source + COUNT);
      await client.hitBreakpoint(
        { ...launch, dialect, machine },
        { path: launch.program, line: 3 },
      );
      await stopsAt(client, () => client.stepInRequest(THREAD), "step", 6);
      const { stackFrames } = (await client.stackTraceRequest(THREAD)).body;
      assert.deepEqual(
        stackFrames.map((frame) => frame.line),
        [6, 3],
      );
      assert.equal(stackFrames[0].name, "count");
      await stopsAt(client, () => client.stepOutRequest(THREAD), "step", 4);
      assert.equal(await value(client, "(total)"), "1");
      await stopsAt(client, () => client.stepBackRequest(THREAD), "step", 6);
      assert.equal(await value(client, "(total)"), "0");
      await stopsAt(client, () => client.reverseContinueRequest(THREAD), "breakpoint", 3);
    });
  }
}

test("runs backwards to the last write of an address", async (context) => {
  const { client, launch } = await start(context, SOURCES.native + COUNT);
  await client.hitBreakpoint(launch, { path: launch.program, line: 5 });
  const { dataId } = (await client.dataBreakpointInfoRequest({ name: "total" })).body;
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId }] });
  await stopsAt(client, () => client.reverseContinueRequest(THREAD), "data breakpoint", 7);
  assert.equal(await value(client, "(total)"), "2");
});

test("stops on entry, takes an edit, logs and pauses", async (context) => {
  const { client, launch } = await start(context, SOURCES.native + COUNT);
  await Promise.all([
    client.configurationSequence(),
    client.launch({ ...launch, stopOnEntry: true }),
    client.assertStoppedLocation("entry", { path: launch.program, line: 2 }),
  ]);
  await stopsAt(client, () => client.nextRequest(THREAD), "step", 3);
  const [{ variablesReference }] = (await client.scopesRequest({ frameId: 1 })).body.scopes;
  await client.setVariableRequest({ variablesReference, name: "b", value: "2" });
  await client.setBreakpointsRequest({
    source: { path: launch.program },
    breakpoints: [{ line: 4, logMessage: "{b} to go" }],
  });
  await Promise.all([
    client.assertOutput("console", "2 to go\n1 to go\n"),
    client.continueRequest(THREAD),
  ]);
  await stopsAt(client, () => client.pauseRequest(THREAD), "pause", 5);
});
