/** The navigation's theme switch. Streamlit has no call for it, so this works its menu, unseen. */

/** @type {(name: string) => HTMLElement | null} */
const part = (name) => document.querySelector(`[data-testid=${name}]`);
const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {HTMLElement} control */
async function switchTheme(control) {
  if (control.ariaBusy) return;
  const isDark = Number(getComputedStyle(control).color.match(/\d+/)?.[0]) > 128;
  const theme = isDark ? "Light" : "Dark";
  control.ariaBusy = "true";
  part("stMainMenuButton")?.click();
  for (let k = 0; k < 60 && !part("stMainMenuList"); k++) await nextFrame();
  part(`stMainMenuItem-theme-${theme}`)?.click();
  await nextFrame();
  if (part("stMainMenuList")) part("stMainMenuButton")?.click();
  for (let k = 0; k < 60 && part("stMainMenuList"); k++) await nextFrame();
  await nextFrame();
  control.ariaBusy = null;
  control.focus();
  remember(theme, control.dataset.routes?.split(" ") ?? []);
}

/** Streamlit keeps the choice only for the page that the visit began on. @type {(theme: string, routes: string[]) => void} */
function remember(theme, routes) {
  try {
    for (const route of ["", ...routes]) {
      const { pathname } = new URL(`./${route}`, location.href);
      localStorage.setItem(`stActiveTheme-${pathname}-v2`, JSON.stringify(theme));
    }
  } catch {
    // Without storage, the choice lasts until a reload.
  }
}

export function serveThemeSwitch() {
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.matches(".theme-switch")) switchTheme(target);
  });
}
