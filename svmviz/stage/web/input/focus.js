/** Keeps the focus from falling to the page's body when its element goes away. */

const FOCUSABLE = "button, input, select, summary, [tabindex]";
/** The host's, such as Your data. It cannot give the focus back into a shadow root. */
const DIALOG = "[role=dialog]";
const LOOK_AGAIN = 100; // milliseconds

const isUsable = (/** @type {Element} */ node) =>
  node.matches(FOCUSABLE) && !node.matches(":disabled") && node.getClientRects().length > 0;

export class Focus {
  /** The element of the stage that had the focus last, and its ancestors. @type {HTMLElement[]} */
  #path = [];
  /** Has a dialog taken it since? */ #lent = false;
  #timer = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    // Seen from the document, a move within one shadow root is no event.
    root.addEventListener("focusin", this.#note);
    document.addEventListener("focusin", this.#note);
    document.addEventListener("pointerdown", this.#note);
  }

  close() {
    document.removeEventListener("focusin", this.#note);
    document.removeEventListener("pointerdown", this.#note);
    clearTimeout(this.#timer);
  }

  /** The focus goes back to its element, or to one rebuilt in its place, its box, or the plot. */
  mend() {
    const [{ root }, [last]] = [this, this.#path];
    if (!last || (!this.#lent && isUsable(last))) return;
    clearTimeout(this.#timer);
    if (this.#lent && document.querySelector(DIALOG)) return this.#wait();
    const all = [...root.querySelectorAll(FOCUSABLE)];
    const twins = all.filter(({ ariaLabel }) => ariaLabel && ariaLabel === last.ariaLabel);
    const plots = all.filter((node) => node.matches("canvas"));
    const heir = [last, ...twins, ...this.#path, ...plots, ...all].find(isUsable);
    [this.#path, this.#lent] = [[], false];
    /** @type {HTMLElement | undefined} */ (heir)?.focus({ preventScroll: true });
  }

  #wait() {
    this.#timer = setTimeout(() => this.mend(), LOOK_AGAIN);
  }

  /** @param {Event} event */
  #note = (event) => {
    const path = /** @type {HTMLElement[]} */ (event.composedPath());
    const own = path.slice(0, Math.max(0, path.indexOf(this.root)));
    if (!own.length && document.querySelector(DIALOG)) {
      this.#lent = true;
      this.mend();
    } else if (event.type === "focusin" || !own.includes(this.#path[0])) {
      [this.#path, this.#lent] = [event.type === "focusin" ? own : [], false];
    }
  };
}
