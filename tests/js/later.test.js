import assert from "node:assert/strict";
import { test } from "node:test";
import { Later } from "../../svmviz/hosts/streamlit/web/later.js";

/** A page whose first view has just come, with a clock that the test moves. */
function page() {
  const [asked, timers] = [[], new Map()];
  let [now, count, scroll] = [0, 0, null];
  globalThis.setTimeout = (job, wait) => timers.set(++count, [now + wait, job]) && count;
  globalThis.clearTimeout = (number) => timers.delete(number);
  globalThis.IntersectionObserver = class {
    constructor(report) {
      scroll = () => report([{ isIntersecting: true }]);
    }
    observe() {}
    disconnect() {}
  };
  const wait = (milliseconds) => {
    now += milliseconds;
    for (const [number, [due, job]] of timers) if (due <= now && timers.delete(number)) job();
  };
  const queue = { view: {}, pending: [], listeners: new Set() };
  const [later, panels] = [new Later(queue), { toggleAttribute() {} }];
  for (const part of ["afterword", "panels"]) later.requests[part] = () => asked.push(part);
  const hear = (isAnswer) => later.heard(isAnswer);
  hear(false);
  later.drawn(panels, "");
  later.viewed("scene", 150, true);
  return { asked, queue, wait, scroll, hear };
}

test("nothing is asked until the hand has rested, nor while an edit is unanswered", () => {
  const { asked, queue, wait } = page();
  wait(149);
  queue.pending.push({});
  wait(10_000);
  assert.deepEqual(asked, []);
});

test("a panel that comes into view waits for the afterword's answer", () => {
  const { asked, wait, scroll, hear } = page();
  wait(150);
  scroll();
  assert.deepEqual(asked, ["afterword"]);
  hear(true);
  wait(0);
  assert.deepEqual(asked, ["afterword", "panels"]);
});

test("a request that is lost is made again, and an answered one is not", () => {
  const { asked, wait, hear } = page();
  wait(150);
  wait(5000);
  hear(true);
  wait(60_000);
  assert.deepEqual(asked, ["afterword", "afterword"]);
});
