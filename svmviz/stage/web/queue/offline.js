/** Pages with no server behind them: a scene, or the slides of a deck. */

import { Queue } from "./queue.js";

/** @type {(element: {attach: (queue: Queue) => void}, pages: {view: View, afterword: Afterword}[]) => void} */
export function playOffline(element, pages) {
  const { at, messages } = pages[0].view;
  const go = (/** @type {string} */ to) => {
    const { view, afterword } = pages.find((page) => page.view.at === to) ?? pages[0];
    const queue = Object.assign(new Queue(), { go });
    queue.receive({ ...view, messages });
    queue.receiveAfterword(afterword);
    element.attach(queue);
  };
  go(at);
}
