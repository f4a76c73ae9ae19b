/** Keeps hosts/offline/page.html up to date: the stage, the title, the menu and the languages. */

/** @typedef {import("../queue/queue.js").Queue} Queue */

/** @type {(selector: string) => HTMLElement} */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {(at: string, page: import("./tour.js").Page, queue: Queue) => void} */
export function showPlace(at, { title, about }, queue) {
  const { card } = queue.view;
  document.title = [card?.title, title, "svmviz"].filter(Boolean).join(" · ");
  part("h1").textContent = title;
  part("#about").textContent = about;
  showFault("");
  const here = `#${encodeURI(card ? at : at.split("/")[0])}`;
  for (const link of document.querySelectorAll("a")) {
    if (link.hreflang) link.hash = at;
    if (!link.closest("#menu")) continue;
    link.ariaCurrent = link.hash === here ? "page" : null;
    link.onclick = () => part("#menu").hidePopover();
  }
  /** @type {HTMLElement & {attach: (queue: Queue) => void}} */ (part("svm-stage")).attach(queue);
  if (!card) scrollTo(0, 0);
}

/** @param {string} text */
export function showFault(text) {
  part("#fault").textContent = text;
}
