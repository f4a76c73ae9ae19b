/**
 * An account in words. Python sends the one of the model that a run opens on. For any other state,
 * and for a preview, the run measures its own, under the keys of models/account.py.
 */

import { count, num, percent, t, tidy, vector } from "../core/text.js";

/** @type {(label: string, standardised: boolean) => string} */
export const marked = (label, standardised) =>
  standardised ? t("{figure} (standardised)", { figure: label }) : label;

/** Those that exist, of the wanted figures. @type {(account: AccountSpec, keys: string[], standardised: boolean) => Figure[]} */
export function figuresOf({ figures }, keys, standardised) {
  /** @type {Record<string, [string, (value: number) => string]>} */
  const measures = {
    margin: [marked(t("Margin"), standardised), num],
    kernel_margin: [marked(t("Margin in φ-space"), standardised), num],
    machines: [t("Machines"), count],
    support: [t("Support vectors"), count],
    mistakes: [t("Mistakes"), count],
    outliers: [t("Outliers"), count],
    in_tube: [t("In the tube"), percent],
    ordered: [t("Pairs in order"), percent],
    train_accuracy: [t("Train accuracy"), percent],
    validation_accuracy: [t("Validation accuracy"), percent],
    test_accuracy: [t("Test accuracy"), percent],
    train_rmse: [t("Train RMSE"), num],
    test_rmse: [t("Test RMSE"), num],
  };
  return keys
    .flatMap((key) => (key === "test_accuracy" ? ["validation_accuracy", key] : key))
    .filter((key) => Number.isFinite(figures[key]))
    .map((key) => [measures[key][0], measures[key][1](figures[key])]);
}

/** What to call these parts of the held-out points. @type {(points: Points, parts: number[]) => string} */
export function heldOutName({ split }, parts) {
  if (!split?.includes(1)) return t("held out");
  if (!parts.includes(1)) return t("held out for testing");
  return parts.includes(2) ? t("validation or test") : t("held out for validation");
}

/** The model in one line. @type {(account: AccountSpec, standardised: boolean) => string} */
export function equationOf({ w, figures: { b, rho } }, standardised) {
  const parts = [
    w?.every(Number.isFinite) && `w = ${vector(w)}`,
    Number.isFinite(b) && `b = ${tidy(b)}`,
    Number.isFinite(rho) && marked(`ρ = ${tidy(rho)}`, standardised),
  ];
  return parts.filter(Boolean).join("   ");
}

/** A term of a sum, with its sign. A coefficient of 1 is not written. @type {(value: number, name?: string) => string} */
export function term(value, name = "") {
  const size = num(Math.abs(value));
  return `${value < 0 ? "−" : "+"} ${size === "1" && name ? "" : size} ${name}`;
}

/** The first term of a sum has no plus sign. @param {string} term */
export const leading = (term) => term.replace("+ ", "").replace("− ", "−");
