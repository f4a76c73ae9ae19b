// The stage's own answers to what Python also works out, for tests/session/test_written_twice.py.

import { readFileSync } from "node:fs";
import { isValid, LIFTS } from "../../svmviz/stage/web/core/kernels.js";
import { Follower } from "../../svmviz/stage/web/follower/follower.js";
import { previewRuns } from "../../svmviz/stage/web/follower/preview.js";
import { figuresOf } from "../../svmviz/stage/web/runs/account.js";
import { createRun } from "../../svmviz/stage/web/runs/kinds.js";
import { LOSSES } from "../../svmviz/stage/web/runs/losses.js";
import { objective } from "../../svmviz/stage/web/runs/measures.js";

const each = (table, of) =>
  Object.fromEntries(Object.entries(table).map(([name, entry]) => [name, of(entry)]));

function preview({ follow, task, scene, fit }) {
  const follower = new Follower();
  follower.ask({ follow, task, points: scene.points, values: fit.settings });
  return follower.work(Infinity);
}

const QUESTIONS = {
  lifts: (place) => each(LIFTS, (lift) => lift(...place)),
  losses: (margins) => each(LOSSES, (loss) => margins.map(loss)),
  valid: (kernels) => kernels.map(isValid),
  figures: ([account, keys, standardised]) => figuresOf(account, keys, standardised),
  duels: (view) => preview(view).machines.map(({ duel }) => duel),
  posed(view) {
    const found = preview(view);
    const [spec] = previewRuns(view.follow.kind, found, view.fit.runs);
    return { spec, role: [...found.sample.role], scaler: found.sample.scaler };
  },
  measured(view) {
    const run = createRun(view.fit.runs[0], preview(view).sample);
    const frame = run.frameAt(run.steps);
    return {
      w: run.sample.inDataUnits(frame.model).w,
      objective: objective(run, frame, run.spec.C),
      slack: [...frame.f].map((_, i) => run.slack(i, frame)),
      cases: [...frame.f].map((_, i) => run.ring(i, frame)),
    };
  },
};

const [question, given] = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(QUESTIONS[question](given)));
