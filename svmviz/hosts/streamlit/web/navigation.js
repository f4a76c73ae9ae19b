/** The menu of pages. A link changes the page as Back does, so that nothing is loaded again. */

const moreButton = () => document.querySelector("nav.pages .more > button");

/** @param {HTMLAnchorElement} link */
function follow(link) {
  const address = new URL(link.href);
  for (const [name, value] of new URLSearchParams(location.search))
    if (name.startsWith("embed")) address.searchParams.append(name, value);
  if (address.href !== location.href) history.pushState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function serveNavigation() {
  document.addEventListener("click", (event) => {
    const [more, target] = [moreButton(), /** @type {Element} */ (event.target)];
    if (more) more.ariaExpanded = String(target === more && more.ariaExpanded !== "true");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (target instanceof HTMLAnchorElement && target.closest("nav.pages") && !opensElsewhere) {
      event.preventDefault();
      follow(target);
    }
  });
  document.addEventListener("keyup", ({ key, target }) => {
    const more = /** @type {HTMLElement | null} */ (moreButton());
    const hasLeft = key === "Tab" && !more?.parentElement?.contains(/** @type {Node} */ (target));
    if (more?.ariaExpanded !== "true" || !(key === "Escape" || hasLeft)) return;
    more.ariaExpanded = "false";
    if (!hasLeft) more.focus();
  });
}
