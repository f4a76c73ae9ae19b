/** What a change will do to a scene, worked out before the session answers. Its answer prevails. */

export const MOST_POINTS = 10_000;
export const isExample = (/** @type {Scene} */ scene) => scene.version.startsWith("example:");

/** Names a point by its row and its place. @type {(points: Points, i: number) => RowName} */
export const rowName = ({ x1, x2 }, i) => [i, x1[i], x2[i]];

/** A point's values, in the order that a stroke gives them. @type {(points: Points, i: number) => Entry} */
export const entryOf = ({ x1, x2, label, query }, i) => [x1[i], x2[i], label[i], query?.[i] ?? 0];

/**
 * @param {Guess} scene
 * @param {Change} change
 * @param {{version: string, view: View, known: Map<string, Guess>}} context
 * @returns {Guess}
 */
export function predict(scene, change, { version, view, known }) {
  /** @type {(points: Points, ends: string[], guessed?: boolean) => Guess} */
  const advanced = (points, ends, guessed = scene.guessed) => {
    const ended = view.controls.filter(({ lasts }) => ends.includes(lasts)).map(({ key }) => key);
    const kept = Object.entries({
      ...scene.settings,
      ...(scene.guessed ? {} : scene.points.recipe),
    }).filter(([key]) => !ended.includes(key));
    const past = change.joins ? scene.past : [...scene.past, scene.version];
    const settings = Object.fromEntries(kept);
    return { points, settings, version, origin: scene.origin, past, future: [], guessed };
  };
  /** @type {(from: "past" | "future", to: "past" | "future") => Guess} */
  const travelled = (from, to) => {
    const version = scene[from].at(-1);
    if (!version) return scene;
    const state = known.get(version);
    const settings = { ...scene.settings };
    for (const { key, lasts } of view.controls) {
      if (lasts !== "always") delete settings[key];
      if (lasts !== "always" && state && key in state.settings) settings[key] = state.settings[key];
    }
    const history = { [from]: scene[from].slice(0, -1), [to]: [...scene[to], scene.version] };
    const { points, origin } = state ?? scene;
    return { ...scene, ...history, points, origin, version, settings, guessed: !state };
  };
  /** @type {(base: Guess, values: Values | undefined) => Guess} */
  const storing = (base, values = {}) => {
    const keyOf = (/** @type {string} */ name) =>
      view.controls.find((control) => control.name === name)?.key ?? name;
    const stored = Object.entries(values).map(([name, value]) => [keyOf(name), value]);
    return { ...base, settings: { ...base.settings, ...Object.fromEntries(stored) } };
  };

  const { points } = scene;
  switch (change.kind) {
    case "stroke":
      return advanced(stroked(points, change), ["edit"]);
    case "clear": {
      const empty = { x1: [], x2: [], label: [], classes: [], standardise: false };
      return advanced({ ...empty, features: view.task.features }, ["edit", "points"], false);
    }
    case "undo":
      return travelled("past", "future");
    case "redo":
      return travelled("future", "past");
    case "example":
    case "restart":
      return storing(advanced(points, ["edit", "points"], true), change.recipe);
    case "set": {
      const regenerates = Object.keys(change.values ?? {}).some(
        (name) => name in (points.recipe ?? {}),
      );
      return storing(regenerates ? advanced(points, [], true) : scene, change.values);
    }
    default:
      return scene;
  }
}

/** @type {(points: Points, stroke: Change) => Points} */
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
