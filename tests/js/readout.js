// What the stage would say of each of a list of views, for tests/sweep.

import { readFileSync } from "node:fs";
import { useMessages } from "../../svmviz/stage/web/core/text.js";
import { Layout } from "../../svmviz/stage/web/layout.js";
import { valuesOf } from "../../svmviz/stage/web/queue/scene.js";
import { Showing } from "../../svmviz/stage/web/showing.js";

/** Just enough of an element to hold text. */
class Node {
  children = [];
  classList = { add() {} };
  setAttribute() {}
  append(...children) {
    this.children.push(...children);
  }
  toString() {
    return this.children.join(" ");
  }
}
const create = () => new Node();
Object.assign(globalThis, {
  document: { createElement: create, createElementNS: create },
  Path2D: class {},
});

function words(run, step, stepping) {
  const frame = run.frameAt(step);
  return [
    ...run.figures(frame).flat(),
    run.equation(frame),
    ...(stepping ? run.explain(frame) : [...run.charts(frame), ...run.summary(frame)]),
    ...run.legend(frame, stepping).map(({ label }) => label),
    ...(run.detached ? [] : run.describePoint(0, frame)),
  ].map(String);
}

function read(view) {
  useMessages(view.messages);
  const [showing, values] = [new Showing(), valuesOf(view.controls, view.scene)];
  showing.choose(view, view.scene, values);
  const { runs } = showing.shown;
  const texts = runs.flatMap((run) => {
    const stage = { view, values, desk: { query: 0, detailed: true }, plots: [{ camera: {} }] };
    run.arrange({ ...stage, layout: new Layout(stage) });
    const steps = new Set([0, 1, 2, run.steps].filter((step) => step <= run.steps));
    return [
      ...words(run.resting, run.spec.rest ?? run.steps, false),
      ...(run.steps ? [...steps].flatMap((step) => words(run, step, true)) : []),
    ];
  });
  const accounted = runs.flatMap((run) => [...new Set([run.best ?? run.resting, run.best ?? run])]);
  const boxes = accounted
    .filter((run) => run.spec.account)
    .map((run) => {
      const frame = run.frameAt(run.spec.rest ?? run.steps);
      const { w, b } = run.sample.inDataUnits(frame.model);
      return {
        sent: run.spec.account,
        measured: { w, figures: { b, ...run.measure(frame) } },
        figures: Object.fromEntries(run.figures(frame)),
        equation: run.equation(frame),
      };
    });
  return { texts, boxes };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(read)));
