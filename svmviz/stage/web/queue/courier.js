/**
 * Carries a queue's messages. Each repeats every change that has no answer yet, so a lost one loses
 * nothing. One is in flight at a time, so none pile up.
 */

import { weightOf } from "./pieces.js";

const PAUSE = 300; // milliseconds of stillness after which a held gesture is sent
const SILENCE = 2500; // after which the server counts as away, and the message is sent again
const SLOWEST = 100; // characters a millisecond, at which a file may be on its way

export class Courier {
  away = false;
  /** The number of the latest change that has gone out. */ sent = 0;
  #attempt = 0;
  #holding = 0;
  #waiting = 0;

  /** @param {import("./queue.js").Queue} queue @param {() => {session: string, changes: Numbered[]}} compose */
  constructor(queue, compose) {
    this.queue = queue;
    this.compose = compose;
  }

  hold() {
    clearTimeout(this.#holding);
    this.#holding = setTimeout(() => this.queue.release(), PAUSE);
  }

  release() {
    clearTimeout(this.#holding);
    this.#holding = 0;
    this.flush();
  }

  flush() {
    const { view, pending } = this.queue;
    if (this.sent <= view.acknowledged && pending.length) this.#transmit();
  }

  /** A view has come. @param {boolean} moved a host drops what was sent to a page that it has left */
  heard(moved) {
    const { acknowledged } = this.queue.view;
    if (moved) this.sent = acknowledged;
    if (this.sent <= acknowledged) {
      clearTimeout(this.#waiting);
      this.away = false;
    }
    if (!this.#holding) this.flush();
  }

  retry() {
    this.away = true;
    this.#transmit();
    this.queue.knock();
    this.queue.tell();
  }

  #transmit() {
    const message = this.compose();
    this.sent = message.changes.at(-1)?.number ?? this.sent;
    this.queue.send({ ...message, attempt: ++this.#attempt });
    const travel = weightOf(message.changes) / SLOWEST;
    clearTimeout(this.#waiting);
    this.#waiting = setTimeout(() => this.retry(), (this.away ? 2 * SILENCE : SILENCE) + travel);
  }
}
