/** Asks for what an edit's answer leaves out: the afterword, and a panel that is on screen. */

const APART = 30; // milliseconds; Streamlit runs one fragment for all that is sent together

export class Later {
  #askForAfterword = () => {};
  askForPanels = () => {};
  #queue;
  #timer = 0;
  #isRested = false;
  /** @type {"wanted" | "asked" | "here"} */ #afterword = "here";
  /** What the latest view is of, what the panel shows, and what it has been asked to. */
  #stamps = { viewed: "", drawn: "", asked: "" };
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
    Object.assign(this.#stamps, { viewed: stamp, asked: "" });
    this.#afterword = lacksAfterword ? "wanted" : "here";
    this.#askAfter(rest);
    this.#markStale();
  }

  /**
   * The afterword's part has been drawn. If it is new, a request made before now reached nobody.
   * @type {(ask: () => void, isAnswer: boolean) => void}
   */
  heard(ask, isAnswer) {
    this.#askForAfterword = ask;
    if (isAnswer) this.#afterword = "here";
    if (this.#afterword !== "asked") return;
    this.#afterword = "wanted";
    this.#askAfter(APART);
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
    if (this.#isRested) this.#askAfter(APART);
  }

  /** @param {number} wait */
  #askAfter(wait) {
    clearTimeout(this.#timer);
    this.#isRested = false;
    this.#timer = setTimeout(() => this.#ask(), wait);
  }

  #ask() {
    const { viewed, drawn, asked } = this.#stamps;
    if (!this.#queue.view || this.#queue.pending.length) return; // another view is due
    this.#isRested = true;
    if (this.#afterword === "wanted") {
      this.#afterword = "asked";
      this.#askForAfterword();
      this.#askAfter(APART);
    } else if (this.#isOnScreen && ![drawn, asked].includes(viewed)) {
      this.#stamps.asked = viewed;
      this.askForPanels();
    }
  }

  /** Until it is drawn again, a panel's figures are those of an earlier scene. */
  #markStale() {
    const { viewed, drawn } = this.#stamps;
    const isStale = viewed !== drawn || Boolean(this.#queue.view && this.#queue.behind);
    this.#panels?.toggleAttribute("data-outdated", isStale);
  }
}
