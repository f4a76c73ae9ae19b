import assert from "node:assert/strict";
import { test } from "node:test";
import { opacities } from "../../svmviz/stage/web/paint/crowding.js";

const heap = (n) => Array.from({ length: n }, (_, k) => [100 + (k % 10), 100 + k / 10]);

test("a small scene's rings are left as they are, however they overlap", () => {
  assert.deepEqual(opacities(heap(200), 10, 400), Array(200).fill(1));
});

test("in a large scene a heap of rings is faint but there, and a lone one is not", () => {
  const [lone, ...heaped] = opacities([[300, 300], ...heap(200)], 5, 9000);
  assert.equal(lone, 1);
  assert.ok(heaped.every((opacity) => opacity >= 0.15 && opacity < 0.3));
});

test("nothing jumps as points are added or the plot is panned", () => {
  const steps = [
    (k) => opacities(heap(60), 5, 390 + 5 * k)[0],
    (k) =>
      opacities(
        heap(60).map(([x, y]) => [x + k / 4, y]),
        5,
        9000,
      )[0],
  ];
  for (const at of steps)
    for (let k = 0; k < 260; k++) assert.ok(Math.abs(at(k + 1) - at(k)) < 0.02);
});
