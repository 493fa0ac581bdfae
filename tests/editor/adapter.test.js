// `camwheel dap`, driven by the protocol's own test client.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { CAMWHEEL, project, ROOT } from "./project.js";

const GAME = `use "parts/sums.ctl";
struct Aim { x: i32, y: i32 }
entity { n: i32, friend: ref, trail: [i32; 3], aim: Aim }
global total: i32;
input boost: i32;
event counted(n: i32);
start {
    let first = spawn(Counter) else { return; };
    let second = spawn(Idler) else { return; };
    first.friend = second;
}
controller Counter {
    state Count {
        // Zählt weiter.
        let step = 1 + boost;
        self.n += twice(step);
        if frame == 3 { total = self.n; self.trail[1] = 7; }
        log("n is {}", self.n);
        emit counted(self.n);
    }
}
controller Idler {
    state Idle { self.aim.y = frame as i32 / 4; }
}
`.replaceAll("\n", "\r\n");
const SUMS = `fn twice(x: i32) -> i32 {
    let doubled = x * 2;
    doubled
}
`;
const game = () => project({ "game.ctl": GAME, "parts/sums.ctl": SUMS });

/** An editor, with an adapter of its own. */
class Editor extends DebugClient {
  printed = "";
  stdout = "";
  stderr = "";

  constructor(context, { cwd, args = [], env } = {}) {
    super("", "", "camwheel");
    this.defaultTimeout = 60_000;
    this.adapter = spawn(CAMWHEEL, ["dap", ...args], { cwd, env: { ...process.env, ...env } });
    this.adapter.stdout.on("data", (data) => (this.stdout += data));
    this.adapter.stderr.on("data", (data) => (this.stderr += data));
    this.connect(this.adapter.stdout, this.adapter.stdin);
    this.on("output", ({ body }) => (this.printed += body.output));
    context.after(() => this.adapter.kill());
  }

  async ask(command, args) {
    return (await this.send(command, args)).body;
  }

  /** The next of these events. Unlike `waitForEvent`, it leaves no timer to keep the process alive. */
  async event(name) {
    return (await once(this, name, { signal: AbortSignal.timeout(this.defaultTimeout) }))[0].body;
  }

  async open(launch, bases = {}) {
    await this.initializeRequest({ adapterID: "camwheel", pathFormat: "path", ...bases });
    await Promise.all([this.launchRequest(launch), this.event("initialized")]);
    return this;
  }

  /** Sets the run moving, and gives the stop with its innermost call. */
  async go(command) {
    const [stop] = await Promise.all([this.event("stopped"), this.ask(command, { threadId: 1 })]);
    const { stackFrames } = await this.ask("stackTrace", { threadId: stop.threadId });
    return { ...stop, ...stackFrames[0], stackFrames };
  }

  /** The same, as `reason at LINE in FRAME`. */
  async reach(command) {
    const { reason, line } = await this.go(command);
    return `${reason} at ${line} in ${await this.value("frame")}`;
  }

  async finish(command) {
    const events = [this.event("exited"), this.event("terminated")];
    return (await Promise.all([...events, this.ask(command, { threadId: 1 })]))[0].exitCode;
  }

  async breakAt(path, ...breakpoints) {
    return (await this.ask("setBreakpoints", { source: { path }, breakpoints })).breakpoints;
  }

  async value(expression, more = {}) {
    return (await this.ask("evaluate", { expression, context: "hover", ...more })).result;
  }

  /** Opens a scope, and then a variable in that, and so on. */
  async expand(frameId, ...names) {
    let { scopes: rows } = await this.ask("scopes", { frameId });
    let variablesReference;
    for (const name of names) {
      ({ variablesReference } = rows.find((row) => row.name === name));
      ({ variables: rows } = await this.ask("variables", { variablesReference }));
    }
    return { variablesReference, values: Object.fromEntries(rows.map(({ name, value }) => [name, value])) };
  }

  async values(...path) {
    return (await this.expand(...path)).values;
  }
}

const REUSE = readFileSync(join(ROOT, "corpus/faulty/reuse.ctl"), "utf8");
const FAULTY_LINE = REUSE.split("\n").findIndex((line) => line.includes("self.x >= self.target.x")) + 1;
const fuzzed = project({ "controllers/reuse.ctl": REUSE });
spawnSync(CAMWHEEL, ["fuzz", "controllers/reuse.ctl", "--runs", "64", "--frames", "60"], { cwd: fuzzed });
const REPLAY = join(
  "findings",
  readdirSync(join(fuzzed, "findings")).find((name) => /^stale.*replay$/.test(name)),
);

test("a fuzzer's replay leads to the faulty line, and back to its cause", async (context) => {
  const path = join(fuzzed, "controllers/reuse.ctl");
  // From another folder than the one that the replay was made in.
  const editor = await new Editor(context, { cwd: project() }).open({ program: join(fuzzed, REPLAY) });
  await Promise.all([
    editor.configurationDoneRequest(),
    editor.assertStoppedLocation("exception", { path, line: FAULTY_LINE }),
  ]);
  const { exceptionId, description } = await editor.ask("exceptionInfo", { threadId: 1 });
  assert.equal(exceptionId, "stale");
  assert.match(description, /its entity has been released/);
  assert.equal((await editor.values(1, "Self")).target, "slot 1 (released)");
  assert.deepEqual(await editor.values(1, "Self", "target"), { "(its slot now)": "slot 1, Beacon.Blink" });
  assert.match(await editor.value("why self.target", { context: "repl" }), /missile\.target = drone/);

  const [{ line }] = await editor.breakAt(path, { line: FAULTY_LINE });
  const frame = await editor.value("frame");
  assert.equal(await editor.reach("reverseContinue"), `breakpoint at ${line} in ${frame}`);
  assert.equal(await editor.reach("continue"), `exception at ${line} in ${frame}`);
});

test("a source that has changed or gone is shown as it was compiled", async (context) => {
  const cwd = project();
  cpSync(fuzzed, cwd, { recursive: true });
  const path = join(cwd, "controllers/reuse.ctl");
  const editor = await new Editor(context).open({ program: REPLAY, cwd });
  assert.equal((await editor.go("configurationDone")).source.path, path);

  writeFileSync(path, `// Edited.\n${REUSE}`);
  const [refused] = await editor.breakAt(path, { line: FAULTY_LINE });
  assert.equal(refused.verified, false);
  assert.match(refused.message, /not the text that was compiled/);
  const { source } = await editor.go("stepBack");
  assert.equal(readFileSync(source.path, "utf8"), REUSE);
  assert.equal((await editor.breakAt(source.path, { line: FAULTY_LINE }))[0].verified, true);

  // With nowhere to put a copy, the editor asks for the text.
  rmSync(path);
  const env = { XDG_CACHE_HOME: join(cwd, REPLAY), HOME: join(cwd, REPLAY) };
  const other = await new Editor(context, { env }).open({ program: REPLAY, cwd });
  const { sourceReference } = (await other.go("configurationDone")).source;
  assert.equal((await other.ask("source", { sourceReference })).content, REUSE);
  const set = await other.ask("setBreakpoints", { source: { sourceReference }, breakpoints: [{ line: FAULTY_LINE }] });
  assert.equal(set.breakpoints[0].verified, true);
});

test("a bundled game has its source too", async (context) => {
  const editor = await new Editor(context, { cwd: project() }).open({ program: "demo", stopOnEntry: true });
  const { reason, source, line } = await editor.go("configurationDone");
  assert.equal(reason, "entry");
  assert.ok(source.path.startsWith(process.env.XDG_CACHE_HOME), source.path);
  assert.match(readFileSync(source.path, "utf8").split("\n")[line - 1], /\w/);
});

test("breakpoints move to code, hold conditions, and say why they fail", async (context) => {
  const cwd = game();
  const path = join(cwd, "game.ctl");
  const editor = await new Editor(context).open({ program: "game.ctl", cwd, args: ["--frames", "6"] });
  const set = await editor.breakAt(
    path,
    { line: 14, condition: "frame == 2 || frame == 4" },
    { line: 16, condition: "stpe > 0" },
    { line: 99 },
  );
  assert.deepEqual([set[0].line, ...set.map((it) => it.verified)], [15, true, false, false]);
  assert.match(set[1].message, /stpe/);
  assert.match(set[2].message, /no code at or after line 99/);
  assert.match((await editor.breakAt(join(fuzzed, "controllers/reuse.ctl"), { line: 1 }))[0].message, /no part/);

  assert.deepEqual((await editor.go("configurationDone")).hitBreakpointIds, [set[0].id]);
  assert.equal(await editor.reach("continue"), "breakpoint at 15 in 4");
  assert.equal(await editor.reach("reverseContinue"), "breakpoint at 15 in 2");
  assert.equal(await editor.reach("reverseContinue"), "entry at 8 in 0");
  assert.equal(editor.printed.match(/n is \d+/g).join(), "n is 2,n is 4,n is 6", "going back prints no log");

  await editor.breakAt(path);
  const breakpoints = [
    { name: "Idler.Idle", condition: "frame == 5" },
    { name: "twice", condition: "frame == 6" },
  ];
  breakpoints.push({ name: "event counted", condition: "n == 2" }, { name: "twise" });
  const named = await editor.ask("setFunctionBreakpoints", { breakpoints });
  assert.match(named.breakpoints[3].message, /`twice`/);
  assert.equal(await editor.reach("continue"), "function breakpoint at 19 in 1");
  assert.equal(await editor.reach("continue"), "function breakpoint at 23 in 5");
  assert.equal(await editor.reach("continue"), "function breakpoint at 2 in 6");
  assert.equal(await editor.finish("continue"), 0);
  assert.match(editor.printed, /the run has ended in frame 6/);
});

test("steps go in, over, out and back, and each call has its variables", async (context) => {
  const cwd = game();
  const editor = new Editor(context, { cwd, args: ["game.ctl"] });
  await editor.open({ cwd: "parts", args: ["--input", "boost=4"] });
  await editor.breakAt(join(cwd, "game.ctl"), { line: 15 });
  await editor.go("configurationDone");
  assert.equal(await editor.reach("next"), "step at 16 in 1");
  const { stackFrames } = await editor.go("stepIn");
  assert.deepEqual(
    stackFrames.map(({ name, source, line, column }) => [name, source.path, line, column]),
    [
      ["twice", join(cwd, "parts/sums.ctl"), 2, 5],
      ["Counter", join(cwd, "game.ctl"), 16, 9],
    ],
  );
  const [inner, outer] = stackFrames.map(({ id }) => id);
  assert.deepEqual(await editor.values(inner, "Locals"), { x: "5" });
  assert.deepEqual(await editor.values(outer, "Locals"), { step: "5" });
  assert.equal(await editor.value("step * 2", { frameId: outer, context: "watch" }), "10");
  await assert.rejects(editor.value("step", { frameId: inner }), /not in scope/);
  assert.deepEqual(await editor.values(inner, "Globals"), { frame: "1", total: "0", boost: "4" });
  assert.deepEqual(await editor.values(inner, "Pool"), { 0: "slot 0, Counter.Count", 1: "slot 1, Idler.Idle" });
  assert.deepEqual(await editor.values(inner, "Pool", "0", "friend", "aim"), { x: "0", y: "0" });
  const { variablesReference } = await editor.expand(inner, "Self", "trail");
  const page = await editor.ask("variables", { variablesReference, filter: "indexed", start: 1, count: 1 });
  assert.deepEqual(
    page.variables.map((it) => it.evaluateName),
    ["0.trail[1]"],
  );

  assert.equal(await editor.reach("stepOut"), "step at 17 in 1");
  assert.equal(await editor.value("self.n"), "10");
  await assert.rejects(editor.ask("variables", { variablesReference }), /no variables/);
  assert.equal((await editor.go("stepBack")).name, "twice");
  assert.equal(await editor.value("self.n"), "0");
});

test("a watchpoint stays on its entity, whoever is `self`", async (context) => {
  const cwd = game();
  const editor = await new Editor(context, { cwd }).open({ program: "game.ctl" });
  await editor.breakAt("game.ctl", { line: 16, condition: "frame == 1" });
  await editor.go("configurationDone");
  const idOf = async (name, ...path) => {
    const { variablesReference } = await editor.expand(1, ...path);
    return (await editor.ask("dataBreakpointInfo", { name, variablesReference })).dataId;
  };
  assert.equal(await idOf("step", "Locals"), null);
  assert.equal(await idOf("trail", "Self"), null);
  const ids = [await idOf("total", "Globals"), await idOf("[1]", "Self", "trail"), await idOf("self.friend.aim.y")];
  assert.deepEqual(ids, ["total", "0.trail[1]", "1.aim.y"]);
  await editor.ask("setDataBreakpoints", { breakpoints: ids.map((dataId) => ({ dataId })) });
  for (const change of ["0 to 6", "0 to 7", "0 to 1"]) {
    const { reason, text } = await editor.go("continue");
    assert.equal(reason, "data breakpoint");
    assert.match(text, new RegExp(`changed from ${change} at `));
  }
  assert.match((await editor.go("reverseContinue")).text, /from 0 to 7/);
});

test("a run takes breakpoints while it plays, and can be paused and ended", async (context) => {
  const cwd = project({ "game.ctl": GAME.replace(/log\(.*;/, ""), "parts/sums.ctl": SUMS });
  const editor = await new Editor(context, { cwd }).open({ program: "game.ctl", args: ["--frames", "4000000000"] });
  await editor.configurationDoneRequest();
  await assert.rejects(editor.value("total"), /needs the run to be stopped/);
  const { reason, line } = await editor.go("pause");
  assert.deepEqual([reason, line], ["pause", 12]);
  await editor.continueRequest({ threadId: 1 });
  const [stop] = await Promise.all([editor.event("stopped"), editor.breakAt("parts/sums.ctl", { line: 2 })]);
  assert.equal(stop.reason, "breakpoint");
  await editor.breakAt("parts/sums.ctl");
  await editor.continueRequest({ threadId: 1 });
  assert.equal(await editor.finish("terminate"), 0);
  assert.deepEqual((await Promise.all([once(editor.adapter, "exit"), editor.disconnectRequest()]))[0], [0, null]);
});

test("a fault and a broken invariant stop at their lines, counted as the editor counts", async (context) => {
  for (const [last, name] of [
    ["controller C { state S { n = 6 / (2 - frame as i32); } } start { spawn(C) else { return; }; }", "fault"],
    ['invariant "early" { frame < 2 }', "invariant"],
  ]) {
    const cwd = project({ "game.ctl": `global n: i32;\n  ${last}\n` });
    const editor = new Editor(context, { cwd });
    await editor.open({ program: "game.ctl" }, { linesStartAt1: false, columnsStartAt1: false });
    const [{ line: set }] = await editor.breakAt("game.ctl", { line: 1, condition: "false" });
    const { reason, line, column } = await editor.go("configurationDone");
    assert.deepEqual([reason, set, line, column], ["exception", 1, 1, 2]);
    assert.equal((await editor.ask("exceptionInfo", { threadId: 1 })).exceptionId, name);
    assert.equal(await editor.finish("continue"), 1);
  }
});

test("without debugging, a run only prints", async (context) => {
  const editor = await new Editor(context, { cwd: fuzzed }).open({ program: REPLAY, noDebug: true });
  assert.equal(await editor.finish("configurationDone"), 1);
  assert.match(editor.printed, /stale ref/);
});

test("bad messages and launches get errors, and the adapter lives on", async (context) => {
  const cwd = project({ "game.ctl": GAME, "parts/sums.ctl": SUMS, "broken.ctl": "start { nothing(); }" });
  const editor = new Editor(context, { cwd });
  await assert.rejects(editor.initializeRequest({ adapterID: "camwheel", pathFormat: "uri" }), /pathFormat/);
  for (const [launch, complaint] of [
    [{ program: "broken.ctl" }, /^error.*broken\.ctl:1/s],
    [{ program: "missing.ctl" }, /missing\.ctl/],
    [{ program: "game.ctl", cwd: "nowhere" }, /nowhere/],
    [{ program: "game.ctl", args: ["--frmes", "2"] }, /--frames/],
    [{ program: "game.ctl", args: ["broken.ctl"] }, /a second target/],
    [{ program: "game.ctl", args: "--frames 2" }, /arguments of `launch`/],
  ]) {
    await assert.rejects(editor.launchRequest(launch), ({ message }) => complaint.test(message));
  }
  await editor.open({ program: "game.ctl", stopOnEntry: true, args: null });
  await editor.go("configurationDone");
  const refusals = () => editor.stdout.split('"success":false').length;
  const before = refusals();
  for (const body of ["{]", "[]", '{"seq":"one"}'])
    editor.adapter.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  editor.adapter.stdin.write("Content-Length: many\r\n\r\n");
  await assert.rejects(editor.ask("fly"), /no request `fly`/);
  await assert.rejects(editor.ask("scopes", { frameId: 9 }), /no call/);
  await assert.rejects(editor.ask("setBreakpoints", { breakpoints: [{ line: -1 }] }), /arguments/);
  assert.equal(await editor.reach("next"), "step at 9 in 0");
  assert.equal(refusals() - before, 7);
  editor.adapter.stdin.end();
  assert.deepEqual(await once(editor.adapter, "exit"), [0, null]);
});

test("a C host plays, and what it prints stays out of the protocol", async (context) => {
  const cwd = join(project(), "game");
  execFileSync(CAMWHEEL, ["new", cwd, "--c"], { stdio: "pipe" });
  const source = readFileSync(join(cwd, "game.c"), "utf8");
  const noisy = source.replace("return -speed", 'puts("boing"), fflush(stdout);\nreturn -speed');
  writeFileSync(join(cwd, "game.c"), `#include <stdio.h>\n${noisy}`);
  execFileSync("make", ["-s", "libgame.so", `CAMWHEEL=${CAMWHEEL}`], { cwd });
  const flags = ["--input", "drop=1"];
  for (const [args, launch] of [
    [["--host", "libgame.so"], { args: flags }],
    [[], { program: "game.ctl", host: "libgame.so", args: flags }],
    [[], { args: [...flags, "--host", "libgame.so"] }],
  ]) {
    const editor = await new Editor(context, { cwd, args }).open(launch);
    await editor.ask("setFunctionBreakpoints", { breakpoints: [{ name: "event rested" }] });
    assert.equal((await editor.go("configurationDone")).source.path, join(cwd, "game.ctl"));
    await Promise.all([once(editor.adapter, "close"), editor.disconnectRequest()]);
    assert.match(editor.stderr, /boing/);
    assert.doesNotMatch(editor.stdout, /boing/);
  }
});
