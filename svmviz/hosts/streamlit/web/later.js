/**
 * Asks for what an edit's answer leaves out: the afterword, and a panel that is on screen.
 * It asks for one at a time, since Streamlit runs one fragment for all that is sent together.
 */

const SILENCE = 5000; // milliseconds, after which a request counts as lost

export class Later {
  requests = { afterword: () => {}, panels: () => {} };
  /** @type {"afterword" | "panels" | null} */ #awaited = null;
  #queue;
  #timer = 0;
  #lacksAfterword = false;
  /** What the latest view is of, and what the panel shows. */
  #stamps = { viewed: "", drawn: "" };
  /** @type {Element | null} */ #panels = null;
  #isOnScreen = false;
  #watcher = new IntersectionObserver(
    (entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      // Whoever has scrolled to a panel is waiting for it.
      if (this.#isOnScreen) this.#ask();
    },
    { rootMargin: "0px 0px -64px" }, // the tabs alone need no panel
  );

  /** @param {import("./host.js").Queue} queue */
  constructor(queue) {
    this.#queue = queue;
    queue.listeners.add(() => this.#markStale());
  }

  /** @type {(stamp: string, rest: number, lacksAfterword: boolean) => void} */
  viewed(stamp, rest, lacksAfterword) {
    [this.#stamps.viewed, this.#lacksAfterword] = [stamp, lacksAfterword];
    this.#askAfter(rest);
    this.#markStale();
  }

  /**
   * An afterword has come, or its part is new and a request made before now reached nobody.
   * @param {boolean} isAnswer
   */
  heard(isAnswer) {
    if (isAnswer) this.#lacksAfterword = false;
    if (this.#awaited === "afterword") this.#askAfter(0);
  }

  /** @type {(panels: Element | null, stamp: string) => void} */
  drawn(panels, stamp) {
    this.#stamps.drawn = stamp;
    if (panels !== this.#panels) {
      this.#watcher.disconnect();
      [this.#panels, this.#isOnScreen] = [panels, false];
      if (panels) this.#watcher.observe(panels);
    }
    this.#markStale();
    if (this.#awaited === "panels") this.#askAfter(0);
  }

  /** @param {number} wait */
  #askAfter(wait) {
    clearTimeout(this.#timer);
    this.#awaited = null;
    this.#timer = setTimeout(() => this.#ask(), wait);
  }

  #ask() {
    if (this.#awaited || !this.#queue.view || this.#queue.pending.length) return;
    const lacksPanel = this.#isOnScreen && this.#stamps.drawn !== this.#stamps.viewed;
    this.#awaited = this.#lacksAfterword ? "afterword" : lacksPanel ? "panels" : null;
    if (!this.#awaited) return;
    this.requests[this.#awaited]();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#askAfter(0), SILENCE);
  }

  /** Until it is drawn again, a panel's figures are those of an earlier scene. */
  #markStale() {
    const { viewed, drawn } = this.#stamps;
    const isStale = viewed !== drawn || Boolean(this.#queue.view && this.#queue.behind);
    this.#panels?.toggleAttribute("data-outdated", isStale);
  }
}
