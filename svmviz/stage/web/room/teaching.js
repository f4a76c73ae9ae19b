/**
 * The teacher's end of the talk with a room. Steps are repeated until they are heard, and the
 * browser keeps a copy of the room, to put back if the server has lost it.
 */

import { download } from "../core/dom.js";
import { t } from "../core/text.js";
import { newName } from "../queue/shelf.js";
import { attempt } from "../queue/storage.js";
import { keep, newToken, recalled } from "./keeping.js";

const KEY = "svmviz-room";
const [BRISK, IDLE, SILENCE] = [400, 2000, 3000]; // milliseconds

/** @typedef {{do: string, at?: string, round?: string, kind?: string, again?: string, on?: boolean}} Step */

const newRoom = () => ({
  token: newToken(),
  /** @type {Record<string, Record<string, string>>} */ backup: {},
  /** With the number of the first message that held each. @type {(Step & {first?: number})[]} */ steps:
    [],
  /** As they will be once every step is heard. @type {RoundView[]} */ rounds: [],
  showing: "",
  /** When the copy was last steered. */ steered: 0,
  /** The latest rounds, whose last answers the copy may lack. @type {string[]} */ watching: [],
  /** Those whose points have been put on their slide. @type {string[]} */ drawn: [],
});

export class Teaching {
  /** @type {((message: object) => void) | null} */ send = null;
  /** The server's latest word on an open room. @type {RoomView | null} */ view = null;
  problem = "";
  /** Does the problem pass once the server answers? */ #wasInterrupted = false;
  /** Is the code wanted on screen, with no question? */ isInviting = false;
  /** Only the tab that asked steers, so another can look ahead in the deck. */
  isOn = Boolean(attempt(() => sessionStorage[KEY]));
  kept = recalled(KEY, newRoom());
  #number = Date.now();
  #sent = 0;
  #at = "";
  #isLost = false;
  #wantsCsv = false;
  #timer = 0;
  #queue;

  /** @param {import("../queue/queue.js").Queue} queue */
  constructor(queue) {
    this.#queue = queue;
    queue.listeners.add(() => this.#follow());
  }

  /** The round on show, as it will be once every step is heard. */
  get round() {
    const { rounds, showing } = this.kept;
    return rounds.find(({ id, at }) => this.isOn && id === showing && at === this.#queue.view.at);
  }

  /** Opens the room if need be. Is there a question here that was left before its Reveal? */
  resume() {
    if (!this.isOn) {
      this.kept = recalled(KEY, this.kept);
      this.#switch(true);
    }
    [this.isInviting, this.#at] = [false, this.#queue.view.at];
    const left = this.#unfinished;
    if (left) this.#show(left);
    return Boolean(left);
  }

  get #unfinished() {
    const latest = this.kept.rounds.findLast(({ at }) => at === this.#at);
    return latest?.phase === "revealed" ? undefined : latest?.id;
  }

  /** @param {Partial<Step> | null} question null for the code alone */
  ask(question) {
    const { at } = this.#queue.view;
    [this.isInviting, this.#at] = [!question, at];
    if (!question) return this.#show();
    const id = `r${newName()}`;
    this.kept.rounds.push({ id, at, phase: "open" });
    this.kept.showing = id;
    this.step({ ...question, do: "ask", at, round: id });
  }

  /** @param {"close" | "reveal"} what */
  advance(what) {
    const { round } = this;
    if (!round) return;
    round.phase = what === "close" ? "closed" : "revealed";
    this.step({ do: what, round: round.id });
  }

  /** Back to the slide itself. */
  dismiss() {
    this.isInviting = false;
    this.#show();
  }

  fetchResults() {
    this.#wantsCsv = true;
    this.#transmit();
  }

  /** @param {Step} step */
  step(step) {
    const { kept } = this;
    kept.steps.push(step);
    if (step.round) kept.watching = [...new Set([...kept.watching, step.round])];
    this.problem = "";
    this.save();
    this.#transmit();
    this.#queue.tell();
  }

  save() {
    if (!keep(KEY, this.kept))
      this.problem ||= t("This browser cannot keep a copy of the room, so do not reload the page.");
  }

  /** @param {RoomView | null} view */
  receive(view) {
    if (!this.isOn || view?.heard !== this.#sent) return;
    this.#sent = 0;
    this.#isLost = view.status === "lost";
    if (view.status === "open") this.#take(view);
    if (view.status === "interrupted") [this.problem, this.#wasInterrupted] = [view.problem, true];
    if (view.status === "gone") this.#lose(view.problem);
    const isBrisk = this.isInviting || this.round?.phase === "open" || this.kept.steps.length;
    this.#later(this.#isLost ? 0 : isBrisk ? BRISK : IDLE);
    this.#queue.tell();
  }

  /** @param {RoomView} view */
  #take(view) {
    const { kept } = this;
    this.problem = view.problem || (this.#wasInterrupted ? "" : this.problem);
    [this.view, this.#wasInterrupted] = [view, false];
    const before = kept.steps.length;
    kept.steps = kept.steps.filter(({ first = Infinity }) => first > view.heard);
    if (!kept.steps.length) {
      const watching = kept.watching.slice(-2);
      Object.assign(kept, { rounds: view.rounds, showing: view.showing, watching });
    }
    for (const [name, table] of Object.entries(view.backup ?? {}))
      kept.backup[name] = { ...kept.backup[name], ...table };
    kept.steered = view.steered;
    if (view.backup || before) this.save();
    if (!view.csv || !this.#wantsCsv) return;
    this.#wantsCsv = false;
    const bytes = Uint8Array.from(atob(view.csv), (character) => character.charCodeAt(0));
    download(`svmviz_room_${view.code}.csv`, bytes, "text/csv");
  }

  /** A room from an earlier lecture gives way to a new one in silence. @param {string} problem */
  #lose(problem) {
    const { steps, rounds, showing, backup } = this.kept;
    const isStale = !this.view && steps.length && Object.keys(backup).length;
    [this.kept, this.view, this.problem] = [newRoom(), null, isStale ? "" : problem];
    if (isStale)
      Object.assign(this.kept, {
        steps,
        showing,
        rounds: rounds.filter(({ id }) => id === showing),
      });
    else this.#switch(false);
    this.save();
  }

  /** @param {boolean} isOn */
  #switch(isOn) {
    [this.isOn, this.isInviting] = [isOn, false];
    attempt(() => sessionStorage.setItem(KEY, isOn ? "on" : ""));
  }

  /** The phones follow the teacher. A question that was left before its Reveal is taken up again. */
  #follow() {
    const { view, behind } = this.#queue;
    if (!this.isOn || !view || behind || view.at === this.#at) return;
    const isFirst = !this.#at;
    [this.#at, this.isInviting] = [view.at, false];
    if (isFirst && this.round) this.#transmit();
    else this.#show(this.#unfinished);
  }

  /** @param {string} [round] */
  #show(round) {
    this.kept.showing = round ?? "";
    this.step({ do: "show", round });
  }

  /** @param {number} wait */
  #later(wait) {
    clearTimeout(this.#timer);
    if (!this.isOn) return;
    this.#timer = setTimeout(() => {
      if (this.#sent) {
        [this.problem, this.#wasInterrupted] = [
          t("The server is not answering. Trying again…"),
          true,
        ];
        this.#queue.knock();
        this.#queue.tell();
      }
      this.#transmit();
    }, wait);
  }

  /** A question is made from the slide's board, so it waits for any edit to that. */
  #transmit() {
    const { token, steps, backup, watching, steered } = this.kept;
    if (!this.send || (this.#queue.behind && steps.length)) {
      this.#sent = 0;
      return this.#later(100);
    }
    this.#sent = ++this.#number;
    for (const step of steps) step.first ??= this.#sent;
    const isNew = !Object.keys(backup).length;
    this.send({
      ...{ token, steps, number: this.#sent, held: isNew ? "" : (this.view?.held ?? "") },
      ...{ steered, watching: watching.slice(-10), wantsCsv: this.#wantsCsv },
      backup: this.#isLost || isNew ? backup : null,
    });
    this.#later(this.#wasInterrupted ? 2 * SILENCE : SILENCE);
  }
}
