import assert from "node:assert/strict";
import { test } from "node:test";
import { contours, convexHull } from "../../svmviz/stage/web/core/contours.js";
import { Field } from "../../svmviz/stage/web/core/field.js";
import { Framing, nearTheStreet, Viewport } from "../../svmviz/stage/web/core/geometry.js";
import { Sample } from "../../svmviz/stage/web/core/sample.js";

const POINTS = { x1: [0, 4, 1], x2: [0, 2, 5], label: [0, 1, 1] };
const near = (found, expected, slack = 1e-9) =>
  assert.ok(Math.abs(found - expected) < slack, `${found} is not ${expected}`);

function viewport(scaler = null, framing = new Framing()) {
  framing.fit(POINTS, scaler);
  return new Viewport(framing, 300, 200);
}

test("both axes have one scale, y rises, and every point is in view", () => {
  const port = viewport();
  const [[x0, y0], [x1, y1]] = [port.toScreen(0, 0), port.toScreen(1, 1)];
  near(x1 - x0, y0 - y1);
  POINTS.x1.forEach((x, i) => {
    const [across, down] = port.toScreen(x, POINTS.x2[i]);
    assert.ok(across > 0 && across < 300 && down > 0 && down < 200);
    near(port.toData(across, down)[1], POINTS.x2[i]);
  });
});

test("standardised units are drawn equally long", () => {
  const { perPixel } = viewport({ mean: [0, 0], scale: [10, 2] });
  near(perPixel[0] / perPixel[1], 5);
});

test("zooming keeps its anchor in place", () => {
  const framing = new Framing();
  const before = viewport(null, framing).toScreen(4, 2);
  framing.zoom(3, [4, 2]);
  near(new Viewport(framing, 300, 200).toScreen(4, 2)[0], before[0]);
});

test("a drawn place is short, and within half a pixel", () => {
  const port = viewport();
  const place = port.toShortData([123.4, 56.7]);
  near(port.toScreen(...place)[0], 123.4, 0.5);
  assert.ok(String(place[0]).length <= 5);
});

test("a contour lies on its level, and each island has its own loop", () => {
  const height = (x, y) => 4 - Math.min(Math.hypot(x - 8, y - 10), Math.hypot(x - 22, y - 10));
  const values = Float64Array.from({ length: 600 }, (_, k) => height(k % 30, Math.floor(k / 30)));
  const loops = contours({ values, columns: 30, rows: 20, cell: 1, origin: 0 }, 0.5);
  assert.equal(loops.length, 2);
  for (const place of loops.flat()) near(height(...place), 0.5, 0.05);
});

test("a hull leaves out the inner points", () => {
  const hull = convexHull([
    [0, 0],
    [2, 0],
    [1, 1],
    [2, 2],
    [0, 2],
    [1, 0],
  ]);
  assert.deepEqual([...new Set(hull.map(String))].sort(), ["0,0", "0,2", "2,0", "2,2"]);
});

test("a field that is corrected equals the sum written out", () => {
  const kernel = { name: "rbf", gamma: 0.3, degree: 1, coef0: 0 };
  const field = new Field(viewport(), new Sample(POINTS, { hasTarget: false }), kernel, 20);
  for (const coef of [
    [-1, 0.5, 0.5],
    [-1, 0.25, 0.75],
    [0, 0, 0],
  ]) {
    const { values, x1, x2, columns } = field.update({
      w: null,
      coef: Float64Array.from(coef),
      b: 2,
    });
    values.forEach((value, k) => {
      const [a, b] = [x1[k % columns], x2[Math.floor(k / columns)]];
      const terms = coef.map(
        (c, i) => c * Math.exp(-0.3 * ((a - POINTS.x1[i]) ** 2 + (b - POINTS.x2[i]) ** 2)),
      );
      near(value, terms[0] + terms[1] + terms[2] + 2);
    });
  }
});

test("the margin view leaves out far points, but no small class, and frames no rounding", () => {
  const crowd = Array.from({ length: 40 }, (_, k) => k / 10);
  const label = [...crowd.map(() => 0), 0, 1, 1];
  const framed = nearTheStreet({ x1: [...crowd, -300, 50, 51], x2: [...crowd, 60, -7, -9], label });
  assert.deepEqual(
    [framed.x1, framed.x2],
    [
      [...crowd, 50, 51],
      [...crowd, -7],
    ],
  );
  const x1 = [...crowd.map((x) => 0.1 + 1e-15 * x), -4, 0.1, 0.1];
  assert.deepEqual(nearTheStreet({ x1, x2: x1, label }).x1, x1);
});
