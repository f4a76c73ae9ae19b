// One follower answers each of a list of views in turn, for tests/session/test_follower.py.

import { readFileSync } from "node:fs";
import { Follower } from "../../svmviz/stage/web/follower/follower.js";

const follower = new Follower();
const answers = JSON.parse(readFileSync(0, "utf8")).map(({ follow, task, scene, fit }) => {
  follower.ask({ follow, task, points: scene.points, values: fit.settings });
  const preview = follower.work(Infinity);
  return (
    preview?.machines.map(({ coef, f, b, scale }) => ({
      coef: [...coef],
      f: [...f],
      b: b / scale,
    })) ?? null
  );
});
console.log(JSON.stringify(answers));
