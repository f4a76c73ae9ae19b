/** Every kind of run, by the name that Python gives it. */

import { Sample } from "../core/sample.js";
import { DualPerceptronRun } from "./dual_perceptron.js";
import { LiftRun } from "./lift.js";
import { MappedPlaneRun, MappedSpaceRun } from "./mapped.js";
import { MarginRun } from "./margin.js";
import { OutlineRun } from "./outline.js";
import { PerceptronRun } from "./perceptron.js";
import { DifferencesRun, RankingRun } from "./ranking.js";
import { SGDRun } from "./sgd.js";
import { SMORun } from "./smo.js";
import { BlankRun, BoxesRun, StillRun } from "./stills.js";
import { StreetRun } from "./street.js";
import { SweepRun } from "./sweep.js";
import { TubeRun } from "./tube.js";
import { VotesRun } from "./votes.js";

/** @type {Record<string, new (spec: never, sample: Sample) => Run>} */
const KINDS = {
  perceptron: PerceptronRun,
  dual_perceptron: DualPerceptronRun,
  outline: OutlineRun,
  sgd: SGDRun,
  smo: SMORun,
  margin: MarginRun,
  lift: LiftRun,
  mapped_plane: MappedPlaneRun,
  mapped_space: MappedSpaceRun,
  tube: TubeRun,
  still: StillRun,
  blank: BlankRun,
  boxes: BoxesRun,
  sweep: SweepRun,
  votes: VotesRun,
  ranking: RankingRun,
  differences: DifferencesRun,
  street: StreetRun,
};

/**
 * @param {RunSpec} spec may bring points of its own, to be shown instead of the visitor's
 * @param {Sample} sample
 */
export function createRun(spec, sample) {
  /** @type {TaskView} */
  const twoClasses = { ...sample.task, markers: "classes", signed: true, names: ["−1", "+1"] };
  const own = spec.points ? new Sample(spec.points, twoClasses) : sample;
  return new KINDS[spec.kind](/** @type {never} */ (spec), own);
}
