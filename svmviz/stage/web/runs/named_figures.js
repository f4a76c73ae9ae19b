/** The figures on show: a run's usual ones, and those that a slide names. */

import { count, num, percent, t } from "../core/text.js";
import { figuresOf, marked } from "./account.js";
import { accountOf, scoresOf } from "./measures.js";

const OF_THE_ACCOUNT = ["support", "outliers", "train_accuracy", "test_accuracy"];

/** @type {(run: Run, frame: Frame, layout: import("../layout.js").Layout) => Figure[]} */
export function namedFigures(run, frame, layout) {
  const [scaled, plain] = [Boolean(run.sample.scaler), layout.hides("notation")];
  const ofTheAccount = (/** @type {string[]} */ ...keys) =>
    figuresOf(accountOf(run, frame), keys, scaled);
  /** @type {(label: string, value: number, write: (value: number) => string) => Figure[]} */
  const one = (label, value, write) => (Number.isFinite(value) ? [[label, write(value)]] : []);
  const width = run.handheld ? t("Width of your street") : t("Width of the street");
  const { signed } = run.sample.task;
  /** @type {Record<string, () => Figure[]>} */
  const makers = {
    figures: () => run.figures(frame),
    margin: () =>
      plain
        ? one(marked(width, scaled), accountOf(run, frame).figures.margin, num)
        : ofTheAccount("margin", "kernel_margin"),
    mistakes: () => {
      const wrong = run.sign.filter((_, i) => run.trains(i) && run.isWrong(i, frame)).length;
      return signed ? one(plain ? t("On the wrong side") : t("Mistakes"), wrong, count) : [];
    },
    precision: () => (signed ? one(t("Precision"), scoresOf(run, frame).precision, percent) : []),
    recall: () => (signed ? one(t("Recall"), scoresOf(run, frame).recall, percent) : []),
    ...Object.fromEntries(OF_THE_ACCOUNT.map((key) => [key, () => ofTheAccount(key)])),
  };
  return [...new Map(layout.parts.flatMap((part) => makers[part]?.() ?? []))];
}
