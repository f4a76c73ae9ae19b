/** A phone's end of the talk with its room. Each message holds all that the server may lack. */

import { keep, newToken, recalled } from "./keeping.js";

const KEY = "svmviz-seat";
const SILENCE = 3000; // milliseconds, after which a message is sent again
const MOST_RECEIPTS = 5;

/** @typedef {{seat: Seat, session: string, language: string, invited: string}} News */

export class Attending {
  /** @type {(call: object) => void} */ send = () => {};
  changed = () => {};
  /** @type {Seat | null} */ seat = null;
  /** Has the server left a message unanswered? */ isSilent = false;
  /** Why the latest answer was not taken. */ refusal = { round: "", text: "" };
  kept = recalled(KEY, {
    ...{ token: newToken(), code: "", hasJoined: false, name: "" },
    /** @type {Given[]} */ confirmed: [],
    /** @type {Given | null} */ pending: null,
  });
  #session = "";
  #language = "";
  #number = Date.now();
  #timer = 0;

  constructor() {
    // A phone that has slept may not know that its socket is dead until it uses it.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.kept.code && location.pathname.endsWith("/join")) this.#call();
    });
  }

  /** @param {News} news */
  receive({ seat, session, language, invited }) {
    const [{ kept }, isNew] = [this, session !== this.#session];
    if (!this.#session && invited) this.#choose(invited);
    [this.#session, this.#language] = [session, language];
    if (seat.heard === this.#number) this.#take(seat);
    // A run that found no message, as after a restart or a visit to another page, waits for nothing.
    else if (kept.code && (isNew || !seat.heard)) this.#call();
    this.changed();
  }

  /** An empty code leaves the room. @param {string} code */
  enter(code) {
    this.#choose(code);
    this.seat = null;
    this.#call();
  }

  /** @type {(value: Given["value"], name: string) => void} */
  answer(value, name) {
    const { round = "", kept = null } = this.seat ?? {};
    const serial = Math.max(
      Date.now(),
      (kept?.serial ?? 0) + 1,
      (this.kept.pending?.serial ?? 0) + 1,
    );
    Object.assign(this.kept, { name, pending: { round, serial, value, name, receipt: "" } });
    this.refusal = { round, text: "" };
    this.#call();
  }

  /** @param {string} code */
  #choose(code) {
    if (code !== this.kept.code)
      Object.assign(this.kept, { code, hasJoined: false, pending: null });
  }

  /** @param {Seat} seat */
  #take(seat) {
    const { kept } = this;
    clearTimeout(this.#timer);
    this.isSilent = false;
    // A question stays on screen, and can be answered, while the room is away.
    const wasAway = Boolean(this.seat?.problem);
    const stays = seat.status === "interrupted" && this.seat?.status === "inside";
    this.seat = stays && this.seat ? { ...this.seat, problem: seat.problem } : seat;
    if (seat.status === "interrupted") return;
    Object.assign(kept, { code: seat.status === "inside" ? seat.code : "", hasJoined: true });
    // The server goes over this message again at each change in the room, and repeats its refusal.
    if (kept.pending) this.refusal = { round: kept.pending.round, text: seat.refusal };
    kept.pending = null;
    const others = kept.confirmed.filter(({ round }) => round !== seat.round);
    if (seat.kept) kept.confirmed = [...others, seat.kept].slice(-MOST_RECEIPTS);
    keep(KEY, kept);
    // The message that the server has may be older than its answer's receipt.
    if (wasAway && seat.status === "inside") this.#call();
  }

  #call() {
    const { token, code, hasJoined, confirmed, pending } = this.kept;
    const answers = [...confirmed, ...(pending ? [pending] : [])];
    keep(KEY, this.kept);
    this.send({
      token,
      code,
      hasJoined,
      answers,
      language: this.#language,
      number: ++this.#number,
    });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => {
        this.isSilent = true;
        this.#call();
      },
      this.isSilent ? 3 * SILENCE : SILENCE,
    );
    this.changed();
  }
}
