/** A preview as runs, of the same kinds as Python's, so that its answer replaces them without a jump. */

import { isValid, LIFTS } from "../core/kernels.js";
import { epsilonOf, nuOf } from "./pose.js";

/**
 * @param {string} kind
 * @param {Preview} preview
 * @param {RunSpec[]} before Python's latest, for the titles and whatever else a fit does not change
 * @returns {RunSpec[]}
 */
export function previewRuns(kind, preview, before) {
  const { sample, kernel, C, weights, tolerance, values, machines } = preview;
  const { title, headline = "" } = before[0] ?? {};
  const common = { title, headline, status: "preview", steps: 0, kernel };
  const valid = Boolean(kernel.tree) || isValid(kernel);
  /** @type {(kind: string, machine: Preview["machines"][0]) => SMOSpec} */
  const optimum = (kind, { duel, dual, alpha, scale, b, f }) => ({
    ...{ ...common, kind, classes: duel, valid, bRange: null },
    ...{ C: Number.isFinite(C) ? C : null, epsilon: epsilonOf(sample, values), tolerance },
    ...{ weights, scale: [scale], ...("nu" in values && { nu: nuOf(sample, values) }) },
    ...{ rows: dual.rows, signs: dual.signs, start: alpha, b: [b], f },
    ...{ pair: [], movedTo: [], slope: [], curvature: [], violation: [], dual: [], primal: [] },
  });
  const [first] = machines;
  if (kind === "votes" && !(values.duel && machines.length === 1)) {
    const stills = machines.map(({ duel, coef, b }) => ({
      ...{ ...common, kind: "still", classes: duel, w: null, coef, b, margins: true },
    }));
    return [/** @type {VotesSpec} */ ({ ...common, kind, machines: stills })];
  }
  if (kind === "lift" && before[1]) {
    const lifted = [...first.coef].map((c, i) =>
      LIFTS[kernel.name](...sample.at(i)).map((z) => c * z),
    );
    const w = [0, 1, 2].map((axis) => lifted.reduce((sum, terms) => sum + terms[axis], 0));
    const plane = /** @type {LiftSpec} */ ({
      ...before[1],
      lift: kernel.name,
      w,
      b: first.b,
      separable: null,
    });
    return [optimum("smo", first), plane];
  }
  if (before[1] && "features" in before[1]) {
    const { kind, title, axes, features } = /** @type {MappedSpec} */ (before[1]);
    const mapped = { ...optimum(kind, first), title, axes, features };
    return [optimum("smo", first), mapped];
  }
  if (kind === "street") {
    const { handles } = /** @type {StreetSpec} */ (before[0] ?? {});
    const street = { ...optimum(kind, first), status: "", handles, separable: null };
    return handles ? [street] : [];
  }
  return [optimum(["tube", "outline"].includes(kind) ? kind : "smo", first)];
}
