/** Each board as a view last confirmed it, with the states that Undo and Redo may return to. */

import { isBulky, stateOf } from "./scene.js";

const KEPT_POINTS = 30_000; // of a board's history, for a new session
const CHARACTERS_A_POINT = 20;

export class Boards {
  /** @type {Map<string, {at: string, scene: Guess}>} */ #boards = new Map();

  /** @param {Kept["boards"]} [packed] */
  constructor(packed = {}) {
    for (const [board, { at = "", now, past, future, drawings }] of Object.entries(packed)) {
      const whole = (/** @type {Snapshot} */ one) => ({ ...one, points: drawings[one.version] });
      const scene = { ...whole(now), past: past.map(whole), future: future.map(whole) };
      this.#boards.set(board, { at, scene });
    }
  }

  /** The states that a view need not send. */
  get held() {
    return [...this.#boards.values()].flatMap(({ scene }) => seenIn(scene).map(({ id }) => id));
  }

  /** @param {string} board */
  sceneOf(board) {
    return this.#boards.get(board)?.scene;
  }

  /** @param {View} view */
  confirm({ at, board, scene, history }) {
    const old = seenIn(this.sceneOf(board));
    const drawings = {
      ...Object.fromEntries(old.map(({ version, points }) => [version, points])),
      [scene.version]: scene.points,
      ...history.drawings,
    };
    const known = new Map([...old, ...history.states].map((state) => [state.id, state]));
    /** @type {(id: string) => State} */
    const named = (id) => {
      const state = known.get(id);
      const points = state && drawings[state.version];
      return points ? { ...state, points } : { ...stateOf(scene), id, version: id, guessed: true };
    };
    const [past, future] = [scene.past.map(named), scene.future.map(named)];
    this.#boards.set(board, { at, scene: { ...scene, past, future } });
  }

  /** @param {string[]} boards */
  keepOnly(boards) {
    for (const board of this.#boards.keys())
      if (!boards.includes(board)) this.#boards.delete(board);
  }

  /** As changes that bring them back. @returns {Kept["boards"]} */
  packed(history = true) {
    const entries = [...this.#boards].map(([board, { at, scene }]) => {
      const [past, future] = [scene.past, scene.future].map((all) => (history ? latest(all) : []));
      const states = [...past, ...future, scene];
      const drawings = Object.fromEntries(states.map(({ version, points }) => [version, points]));
      const parts = {
        now: snapshot(scene),
        past: past.map(snapshot),
        future: future.map(snapshot),
      };
      return [board, { kind: "restore", at, ...parts, drawings }];
    });
    return Object.fromEntries(entries);
  }
}

/** @type {(scene?: Guess) => State[]} */
const seenIn = (scene) =>
  scene ? [...scene.past, ...scene.future, stateOf(scene)].filter(({ guessed }) => !guessed) : [];

/** @type {(state: State) => Snapshot} */
function snapshot(state) {
  const { points: _, ...rest } = stateOf(state);
  return rest;
}

/** As many as there is room for. States that share their points count them once. @param {State[]} states */
function latest(states) {
  const seen = states.filter(({ guessed }) => !guessed);
  let room = KEPT_POINTS;
  const crowded = seen.findLastIndex(({ version, points, settings }, k) => {
    room -= version === seen[k + 1]?.version ? 0 : points.label.length;
    room -= Object.values(settings).filter(isBulky).join("").length / CHARACTERS_A_POINT;
    return room < 0;
  });
  return seen.slice(crowded + 1);
}
