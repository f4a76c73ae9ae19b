/** A slider jumps to a finger as it lands, before anyone can tell a swipe from a slide. */

const SLACK = 8; // pixels

/**
 * Holds back every slider's input until the finger has moved sideways, or lifted where it landed.
 * @param {HTMLElement} root
 */
export function letSwipesScroll(root) {
  /** @type {{range: HTMLInputElement, from: XY, before: string, wanted: string, swiped: boolean} | null} */
  let touch = null;
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) => void} */
  const first = (type, listener) =>
    root.addEventListener(type, listener, { capture: true, passive: true });
  const letThrough = () => {
    if (!touch || touch.swiped) return;
    const { range, before, wanted } = touch;
    touch = null;
    if (wanted === before) return;
    range.value = wanted;
    range.dispatchEvent(new Event("input", { bubbles: true }));
  };

  first("pointerdown", ({ target: range, pointerType, clientX, clientY }) => {
    touch = null;
    if (pointerType === "mouse" || !(range instanceof HTMLInputElement) || range.type !== "range")
      return;
    const { value } = range;
    touch = { range, from: [clientX, clientY], before: value, wanted: value, swiped: false };
  });
  first("input", (event) => {
    if (event.target !== touch?.range) return;
    event.stopPropagation();
    touch.wanted = touch.range.value;
    touch.range.value = touch.before;
  });
  first("pointermove", ({ clientX, clientY }) => {
    if (!touch) return;
    const [across, down] = [clientX - touch.from[0], clientY - touch.from[1]].map(Math.abs);
    if (down > Math.max(SLACK, across)) touch.swiped = true;
    else if (across > SLACK) letThrough();
  });
  first("pointercancel", () => {
    if (touch) touch.swiped = true;
  });
  first("pointerup", letThrough);
  first("touchend", () => {
    touch = null;
  });
}
