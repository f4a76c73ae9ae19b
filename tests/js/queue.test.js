import assert from "node:assert/strict";
import { test } from "node:test";
import { Queue } from "../../svmviz/stage/web/queue/queue.js";

const add = (x) => ({ kind: "stroke", to: [x, x, 1, 0] });
const slide = (C) => ({ kind: "set", values: { C }, gesture: "slide" });

function view(session, acknowledged, x1, version = `${session}:${acknowledged}`) {
  const points = { x1, x2: x1, label: x1.map(() => 1) };
  const scene = { id: version, points, settings: {}, version, origin: "", past: [], future: [] };
  return {
    session,
    acknowledged,
    serial: acknowledged,
    at: "page",
    board: "board",
    boards: ["board"],
    controls: [],
    handouts: [],
    history: { states: [], drawings: {} },
    scene,
  };
}

function connected(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [queue, sent] = [new Queue(), []];
  queue.send = (message) => sent.push(message.changes);
  queue.receive(view("a", 0, [9]));
  return { queue, sent, tick: (time) => context.mock.timers.tick(time) };
}

test("one message is in flight, and what happens meanwhile goes with the next", (context) => {
  const { queue, sent } = connected(context);
  for (const x of [1, 2, 3]) queue.push(add(x));
  queue.receive(view("a", 1, [9, 1]));
  assert.deepEqual(
    sent.map((changes) => changes.map(({ number }) => number)),
    [[1], [2, 3]],
  );
  assert.deepEqual(queue.scene.points.x1, [9, 1, 2, 3]);
});

test("a held gesture is sent once, with its last value, when the hand pauses", (context) => {
  const { queue, sent, tick } = connected(context);
  for (const C of [1, 2, 3]) {
    queue.push(slide(C), true);
    tick(200);
  }
  assert.equal(sent.length, 0);
  tick(200);
  assert.deepEqual(
    sent.flat().map(({ values }) => values),
    [{ C: 3 }],
  );
});

test("silence marks the server as away, and the message is sent again", (context) => {
  const { queue, sent, tick } = connected(context);
  queue.push(add(1));
  tick(3000);
  assert.deepEqual([queue.away, sent.length], [true, 2]);
  queue.receive(view("a", 1, [9, 1]));
  assert.deepEqual([queue.away, queue.behind], [false, false]);
});

test("an older view changes nothing", (context) => {
  const { queue } = connected(context);
  queue.push(add(1));
  queue.receive(view("a", 1, [9, 1]));
  queue.receive(view("a", 0, [9]));
  assert.deepEqual(queue.scene.points.x1, [9, 1]);
});

test("undo and redo need no answer", (context) => {
  const { queue } = connected(context);
  for (const change of [
    { ...add(1), gesture: "spray" },
    { ...add(2), gesture: "spray" },
    slide(3),
    { kind: "undo" },
    { kind: "undo" },
  ])
    queue.push(change);
  assert.deepEqual(queue.scene.points.x1, [9]);
  queue.push({ kind: "redo" });
  assert.deepEqual(queue.scene.points.x1, [9, 1, 2]);
});

test("a new session gets the confirmed scene first, and its own example is never shown", (context) => {
  const { queue, sent } = connected(context);
  queue.push(add(1));
  queue.receive(view("b", 0, [7, 7], "example:page"));
  assert.deepEqual(
    sent.at(-1).map(({ kind }) => kind),
    ["restore", "stroke"],
  );
  assert.deepEqual(queue.scene.points.x1, [9, 1]);
});

test("the last piece of a file is given the time to read them all", (context) => {
  const { queue, sent, tick } = connected(context);
  queue.push({ kind: "open_deck", file: "big.toml", content: "AAAA".repeat(2e6) });
  for (const acknowledged of [1, 2, 3]) queue.receive(view("a", acknowledged, [9]));
  tick(60_000);
  assert.deepEqual([queue.away, sent.length, sent.at(-1)[0].start], [false, 4, 4_500_000]);
});

test("changes that are too much for one message go in several, each once and in order", (context) => {
  const { queue, sent } = connected(context);
  for (const letter of "abcd") queue.push({ kind: "set", values: { text: letter.repeat(7e6) } });
  queue.push({ kind: "set", values: { text: "好".repeat(9e6) } });
  for (const acknowledged of [1, 2, 3, 4, 5]) queue.receive(view("a", acknowledged, [9]));
  assert.deepEqual(
    sent.map((changes) => changes.map(({ number, values }) => [number, values?.text[0]])),
    [[[1, "a"]], [[2, "b"]], [[3, "c"]], [[4, "d"]], [[5, undefined]]],
  );
});
