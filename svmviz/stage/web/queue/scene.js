/** What a change will do to a scene, worked out before the session answers. Its answer prevails. */

import { onALine } from "../core/sample.js";

export const MOST_POINTS = 10_000;
export const isExample = (/** @type {Snapshot} */ { version }) => version.startsWith("example:");
/** Too long to send with every view. */
export const isBulky = (/** @type {Value} */ value) =>
  typeof value === "string" && value.length > 2000;

/** Names a point by its row and its place. @type {(points: Points, i: number) => RowName} */
export const rowName = ({ x1, x2 }, i) => [i, x1[i], x2[i]];

/** A point's values, in the order that a stroke gives them. @type {(points: Points, i: number) => Entry} */
export const entryOf = ({ x1, x2, label, query }, i) => [x1[i], x2[i], label[i], query?.[i] ?? 0];

/** A scene without its history. @type {(scene: State) => State} */
export const stateOf = ({
  id,
  version,
  origin,
  settings,
  step,
  gesture,
  basis,
  points,
  guessed,
}) => ({
  ...{ id, version, origin, settings, step, gesture, basis },
  ...{ points, guessed },
});

/** @type {(scene: Guess, change: Numbered, view: View) => Guess} */
export function predict(scene, change, view) {
  if (change.kind === "undo") return travelled(scene, "past", "future", view);
  if (change.kind === "redo") return travelled(scene, "future", "past", view);
  const news = effect(scene, change, view);
  if (!news) return scene;
  const { id, gesture = "" } = change;
  const past = gesture && gesture === scene.gesture ? scene.past : [...scene.past, stateOf(scene)];
  return { ...scene, ...news, id, gesture, step: null, past, future: [] };
}

/** Null if there is none, or only the session can tell. @type {(scene: State, change: Numbered, view: View) => Partial<State> | null} */
function effect({ points, settings, guessed }, change, view) {
  const version = change.id;
  const keyed = (/** @type {Values | null | undefined} */ values) => {
    const keyOf = (/** @type {string} */ name) =>
      view.controls.find((control) => control.name === name)?.key ?? name;
    return Object.fromEntries(Object.entries(values ?? {}).map(([n, v]) => [keyOf(n), v]));
  };
  const withRecipe = { ...settings, ...(guessed ? {} : points.recipe) };
  switch (change.kind) {
    case "stroke": {
      const after = stroked(points, change);
      const kept = lasting(withRecipe, ["always", "points"], view);
      return after === points && !guessed ? null : { points: after, version, settings: kept };
    }
    case "add": {
      const kept = lasting(withRecipe, ["always", "points"], view);
      const strokes = change.points.map(([x1, x2, label]) => ({
        to: /** @type {Entry} */ ([x1, x2, label, 0]),
      }));
      return { points: strokes.reduce(stroked, points), version, settings: kept };
    }
    case "clear": {
      const empty = { x1: [], x2: [], label: [], classes: [], standardise: false };
      const none = { ...empty, features: onALine(points) ? ["x"] : view.task.features };
      return {
        points: none,
        version,
        settings: lasting(settings, ["always"], view),
        guessed: false,
      };
    }
    case "example":
    case "restart": {
      const chosen = change.kind === "example" ? keyed(change.recipe) : {};
      const kept = { ...lasting(withRecipe, ["always"], view), ...chosen };
      return { version, settings: kept, guessed: true };
    }
    case "set": {
      const values = keyed(change.values);
      const changed = Object.keys(values).filter(
        (key) => String(values[key]) !== String(withRecipe[key]),
      );
      if (changed.some((key) => key in (points.recipe ?? {})))
        return { version, settings: { ...withRecipe, ...values }, guessed: true };
      return changed.length || change.gesture ? { settings: { ...settings, ...values } } : null;
    }
    default:
      return null;
  }
}

/** @type {(scene: Guess, from: "past" | "future", to: "past" | "future", view: View) => Guess} */
function travelled(scene, from, to, view) {
  const state = scene[from].at(-1);
  if (!state) return scene;
  const history = { [from]: scene[from].slice(0, -1), [to]: [...scene[to], stateOf(scene)] };
  const next = { ...scene, ...stateOf(state), ...history };
  const version = `example:${view.at}`;
  if (!isExample(state) || state.basis || state.version === version) return next;
  // Another page's example gives way to this one's.
  const { points, origin } = scene;
  const settings = lasting(state.settings, ["always"], view);
  return { ...next, points, origin, version, settings, guessed: scene.version !== version };
}

/** @type {(settings: Values, lifetimes: string[], view: View) => Values} */
function lasting(settings, lifetimes, { controls }) {
  const ended = controls.filter(({ lasts }) => !lifetimes.includes(lasts)).map(({ key }) => key);
  return Object.fromEntries(Object.entries(settings).filter(([key]) => !ended.includes(key)));
}

/** @type {(points: Points, stroke: Omit<StrokeChange, "kind">) => Points} */
function stroked(points, { rows, to }) {
  const found = rows?.filter(([i, x1, x2]) => points.x1[i] === x1 && points.x2[i] === x2);
  if (found?.length === 0 || (!rows && points.label.length === MOST_POINTS)) return points;
  const doomed = new Set(found?.map(([i]) => i));
  const { recipe: _, ...next } = points;
  /** @type {const} */ (["x1", "x2", "label", "query"]).forEach((column, k) => {
    const values = points[column];
    if (!values) return;
    next[column] = to
      ? values.toSpliced(found?.[0][0] ?? values.length, 1, to[k])
      : values.filter((_, i) => !doomed.has(i));
  });
  // A new point is for training, and a moved one keeps its part.
  const { split } = points;
  if (split)
    next.split = to
      ? next.label.map((_, i) => split[i] ?? 0)
      : split.filter((_, i) => !doomed.has(i));
  return next;
}

/**
 * Each control's value, by its name. Another page may have stored an option that this one lacks.
 * @type {(controls: Control[], scene: Guess) => Values}
 */
export function valuesOf(controls, { settings: stored, points, guessed }) {
  const settings = guessed ? stored : { ...stored, ...points.recipe };
  const entries = controls.map(({ name, key, options, default: usual }) => {
    const offered = !options || options.some(([option]) => option === settings[key]);
    return [name, offered ? (settings[key] ?? usual) : usual];
  });
  return Object.fromEntries(entries);
}

/** @type {(control: Control, values: Values) => boolean} */
export const isShown = ({ needs }, values) =>
  Object.entries(needs).every(([name, allowed]) => allowed.includes(values[name]));

/** The values that a fit reads. @type {(controls: Control[], values: Values) => Values} */
export function fitValues(controls, values) {
  const read = controls.filter((control) => control.refits && isShown(control, values));
  return Object.fromEntries(read.map(({ name }) => [name, values[name]]));
}
