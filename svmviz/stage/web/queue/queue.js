/**
 * The visitor's changes on their way to the session.
 *
 * The whole state is each board's last confirmed scene, and a log of the changes made since. A
 * new session is first given the confirmed scenes again, and then the log.
 */

import { Boards } from "./boards.js";
import { Courier } from "./courier.js";
import { batchOf, inPieces } from "./pieces.js";
import { isBulky, isExample, predict } from "./scene.js";
import { newName, Shelf } from "./shelf.js";

/** @type {Record<BoardChange["kind"], true>} */
// biome-ignore format: a set
const ON_A_BOARD = { set: true, stroke: true, add: true, clear: true, example: true, restart: true, undo: true, redo: true, submit: true, restore: true };
const NOT_REPLAYED = ["restore", "shelve", "ask", "go"];
const MOST_CLAIMED = 8;

export class Queue {
  /** @type {(message: {session: string, changes: Numbered[], attempt: number}) => void} */ send =
    () => {};
  /** Wakes a host that has stopped listening. */ knock = () => {};
  /** @type {Set<() => void>} */ listeners = new Set();
  /** @type {Afterword | null} */ afterword = null;
  /** A row that the host has ticked, among these points. @type {{version: string, row: number | null} | null} */
  marked = null;
  view = /** @type {View} */ (/** @type {unknown} */ (null));
  /** What the board in view will be once every change is answered. */
  scene = /** @type {Guess} */ (/** @type {unknown} */ (null));
  shelf = new Shelf((kept, overtaken) => this.#reshelve(kept, overtaken));
  /** Where each board's run was left. @type {Kept["bookmarks"]} */ bookmarks;
  /** Where the host has rooms. @type {import("../room/teaching.js").Teaching | null} */ teaching =
    null;
  /** Has the tab's storage refused the work? */ unkept = false;
  #boards;
  /** @type {Numbered[]} */ #log;
  #courier = new Courier(this, () => this.#message());
  /** Who waits for each handout. @type {Map<string, (handout: Handout) => void>} */
  #fetching = new Map();
  /** @type {Set<string>} */ #ended = new Set();
  /**
   * The long settings and the shelves that recent messages said were here, by name. A view that
   * relies on one may come after another view has replaced it.
   * @type {Map<string, Values | KeptShelf>}
   */
  #claimed = new Map();
  /** What is sent in place of each large change. @type {WeakMap<Numbered, Numbered[]>} */
  #pieces = new WeakMap();
  #number = 0;

  /** @param {Kept | null} [kept] from before a reload */
  constructor(kept) {
    this.#boards = new Boards(kept?.boards);
    this.#log = kept?.log ?? [];
    this.bookmarks = kept?.bookmarks ?? {};
  }

  get away() {
    return this.#courier.away;
  }

  get pending() {
    return this.#log.filter(({ number }) => number > this.view.acknowledged);
  }

  /** Is an answer due that may change the scene? */
  get behind() {
    return this.pending.some((change) => change.kind !== "ask" || change.what !== "map");
  }

  /** Where the visitor will be, as far as this side can tell. */
  get destination() {
    return this.pending.findLast((change) => change.kind === "go")?.to ?? this.view.at;
  }

  /** The edits to the visitor's deck that its confirmed copy lacks. */
  get edits() {
    return this.#log.filter(isEdit);
  }

  /** @type {(history?: boolean) => Kept} */
  kept(history = true) {
    const log = this.#log.filter((change) => change.kind !== "shelve" && !isLargeFile(change));
    const boards = this.#boards.packed(history);
    return { boards, log: log.filter(({ kind }) => kind !== "restore"), bookmarks: this.bookmarks };
  }

  /**
   * @param {Change} change
   * @param {boolean} [hold] true while a hand is moving and nothing is waiting on the server
   */
  push(change, hold = false) {
    const { at, session } = this.view;
    const board = change.kind in ON_A_BOARD ? this.view.board : "";
    const next = this.#numbered({ ...change, at, board });
    if (session && change.kind !== "ask" && !this.behind) this.shelf.aside = [];
    const last = this.#log.at(-1);
    const both = last && last.number > this.#courier.sent && last.at === at && merged(last, next);
    if (both) this.#log.pop();
    if (session) this.#log.push(both || next);
    this.scene = predict(this.scene, next, this.view);
    if (hold) this.#courier.hold();
    else this.release();
    this.tell();
  }

  /** @param {string} to */
  go(to) {
    this.push({ kind: "go", to });
  }

  /** @type {(wish: Omit<FetchChange, "kind">) => Promise<Handout>} */
  fetch(wish) {
    const id = newName();
    return new Promise((resolve) => {
      this.#fetching.set(id, resolve);
      this.push({ ...wish, kind: "fetch", id });
    });
  }

  /** The hand has let go. */
  release() {
    this.#courier.release();
  }

  /** Sends again what has no answer yet. */
  retry() {
    this.#courier.retry();
  }

  /** Has it, or a later one, come already? @param {View} view */
  isOutdated(view) {
    const isEarlier = view.session === this.view?.session && view.serial < this.view.serial;
    return view === this.view || this.#ended.has(view.session) || isEarlier;
  }

  /** @param {View} view */
  receive(view) {
    if (this.isOutdated(view)) return;
    const before = this.view;
    const same = view.session === before?.session;
    this.view = view;
    const long = /** @type {Values | undefined} */ (this.#claimed.get(view.bulk));
    if (long) view.scene.settings = { ...long, ...view.scene.settings };
    if (!same) this.#begin(before);
    this.#acknowledge();
    view.problem = [view.problem, this.shelf.note(view)].filter(Boolean).join(" ");
    this.#handOut();
    this.#confirm();
    this.#courier.heard(!same || view.at !== before.at);
    this.tell();
  }

  /** @param {Afterword} afterword */
  receiveAfterword(afterword) {
    this.afterword = afterword;
    this.tell();
  }

  tell() {
    for (const listener of this.listeners) listener();
  }

  #message() {
    const { session, bulk, scene, acknowledged } = this.view;
    const long = Object.entries(scene.settings).filter(([, value]) => isBulky(value));
    if (bulk) this.#claim(bulk, Object.fromEntries(long));
    if (this.shelf.kept) this.#claim(this.shelf.kept.version, this.shelf.kept);
    const held = [bulk, ...this.shelf.held, ...this.#boards.held];
    const changes = this.pending.flatMap((change) => this.#pieces.get(change) ?? change);
    return { session, held, changes: batchOf(changes.filter((one) => one.number > acknowledged)) };
  }

  /** @type {(name: string, content: Values | KeptShelf) => void} */
  #claim(name, content) {
    const others = [...this.#claimed].filter(([other]) => other !== name);
    this.#claimed = new Map([...others.slice(1 - MOST_CLAIMED), [name, content]]);
  }

  /** @param {View | null} before */
  #begin(before) {
    const { view } = this;
    if (before) this.#ended.add(before.session);
    const restores = Object.entries(this.#boards.packed()).map(([board, restore]) => ({
      ...restore,
      board,
    }));
    const replayed = this.#log.filter(
      ({ kind, board, id }) =>
        !NOT_REPLAYED.includes(kind) &&
        !(view.linked && board === view.board) &&
        (kind !== "fetch" || this.#fetching.has(id)),
    );
    [this.#number, this.#log] = [view.acknowledged, []];
    this.#append([...this.#shelving(this.shelf.kept), ...restores, ...replayed]);
  }

  /** A change to a board stays in the log until a view of that board shows it. */
  #acknowledge() {
    const { acknowledged, boards, shelf } = this.view;
    this.#number = Math.max(this.#number, acknowledged); // a notebook may be open twice
    // A slide that was saved out of view holds all that was done on its board until then.
    const answered = this.#log.filter(({ number }) => number <= acknowledged);
    const saves = answered.filter(
      ({ kind, at }) => kind === "save_scene" && at !== this.view.board,
    );
    const isSaved = (/** @type {Numbered} */ { board, number }) =>
      saves.some((save) => save.at === board && save.number > number);
    this.#log = this.#log.filter(
      (one) => one.number > acknowledged || (boards.includes(one.board) && !isSaved(one)),
    );
    const living = [this.view.board, ...boards, ...this.#log.map(({ board }) => board)];
    this.#boards.keepOnly(living.filter((board) => !saves.some(({ at }) => at === board)));
    for (const board in this.bookmarks) if (!living.includes(board)) delete this.bookmarks[board];
    const news = typeof shelf === "string" ? this.#claimed.get(shelf) : shelf;
    if (news && !this.#log.some(({ kind }) => kind === "shelve"))
      this.shelf.adopt(/** @type {KeptShelf} */ (news), answered.filter(isEdit));
  }

  #handOut() {
    for (const handout of this.view.handouts) {
      this.#fetching.get(handout.id)?.(handout);
      this.#fetching.delete(handout.id);
    }
  }

  /** Takes the view's scene as its board's, unless it lacks what the visitor was looking at. */
  #confirm() {
    const { view } = this;
    const { at, board, scene, acknowledged } = view;
    const own = () => this.#log.filter((change) => change.board === board);
    const waiting = own().filter(({ number }) => number > acknowledged);
    const restoring = waiting.some(({ kind }) => kind === "restore");
    // Strokes made on another page belong on that page's example, and not on this one's.
    const overtaken =
      isExample(scene) && waiting.some((change) => change.at !== at && change.kind === "stroke");
    if (!this.#boards.sceneOf(board) || !(restoring || overtaken)) {
      this.#boards.confirm(view);
      this.#log = this.#log.filter((one) => one.number > acknowledged || one.board !== board);
    }
    // A link shows at once. The tab's drawing is kept until the session has put it underneath.
    const base = /** @type {Guess} */ (
      restoring && view.linked ? { ...scene, past: [], future: [] } : this.#boards.sceneOf(board)
    );
    const { points, version, origin } = isExample(base) && !overtaken ? scene : base;
    const start = { ...base, points, version, origin };
    this.scene = own().reduce((from, change) => predict(from, change, view), start);
  }

  /** Another tab has changed the shelf, and this one's edits go on top. @type {(kept: KeptShelf, overtaken: Numbered[]) => void} */
  #reshelve(kept, overtaken) {
    if (!this.view) return;
    const { edits } = this;
    this.#log = this.#log.filter((change) => !isEdit(change) && change.kind !== "shelve");
    this.#append([...this.#shelving(kept), ...overtaken, ...edits]);
    this.#courier.flush();
    this.tell();
  }

  /** @type {(kept: KeptShelf | null) => (ShelveChange & {board: string})[]} */
  #shelving(kept) {
    return kept ? [{ kind: "shelve", board: "", kept: this.shelf.bounded(kept) }] : [];
  }

  /** @param {(Change & {board: string})[]} changes */
  #append(changes) {
    this.#log.push(...changes.map((change) => this.#numbered(change)));
  }

  /** One that travels in pieces has the number of its last. @type {(change: Change & {board: string}) => Numbered} */
  #numbered(change) {
    const [id, { board }] = [change.id ?? newName(), change];
    const pieces = inPieces(change).map((one) => ({ ...one, id, board, number: ++this.#number }));
    const whole = { ...change, id, number: this.#number };
    if (pieces.length > 1) this.#pieces.set(whole, pieces);
    return whole;
  }
}

/** @param {Numbered} change @returns {change is Numbered & Edit} */
function isEdit(change) {
  return !change.board && ![...NOT_REPLAYED, "fetch"].includes(change.kind);
}

/** It would crowd the drawing out of a tab's storage, and is still on the disk. @param {Change} change */
const isLargeFile = (change) => "content" in change && change.content.length > 2e6;

/** Both as one, if the next takes the last one's place as a drag's does. @type {(last: Numbered, next: Numbered) => Numbered | null} */
function merged(last, next) {
  const field = (/** @type {Partial<Omit<WriteChange, "kind">>} */ { slide, language, part }) =>
    String([slide, language, part]);
  if ("text" in last && "text" in next) return field(last) === field(next) ? next : null;
  if (last.kind === "set_ask" && next.kind === "set_ask")
    return last.slide === next.slide ? next : null;
  if (!next.gesture || next.gesture !== last.gesture) return null;
  if (last.kind === "set" && next.kind === "set")
    return String(Object.keys(next.values)) === String(Object.keys(last.values)) ? next : null;
  if (last.kind !== "stroke" || next.kind !== "stroke" || !last.to || !next.to) return null;
  return last.rows && last.rows[0][0] === next.rows?.[0][0] ? { ...next, rows: last.rows } : null;
}
