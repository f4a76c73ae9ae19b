/** The canvas's colours, from the page's theme. */

const CLASSES = {
  light: ["#ea7317", "#2563eb", "#0d9467", "#c026d3", "#64748b", "#b08900"],
  dark: ["#fb923c", "#60a5fa", "#34d399", "#e879f9", "#a8b3c4", "#facc15"],
};
const GRADES = {
  light: ["#d95f0e", "#e9a23b", "#7c8aa0", "#4a90e8", "#1e40af"],
  dark: ["#fb7c2c", "#f5c069", "#a8b3c4", "#8fc1fd", "#4b8df8"],
};

const isDark = (/** @type {HTMLElement} */ root) =>
  Number(getComputedStyle(root).color.match(/\d+/)?.[0]) > 128;

/**
 * Keeps the root's "dark" class true to the page. Hosts share no event for a change of theme, but
 * each changes the text's colour, which starts the transition of `.stage::before`.
 * @type {(root: HTMLElement, changed?: () => void) => void}
 */
export function followTheme(root, changed) {
  root.classList.toggle("dark", isDark(root));
  root.addEventListener("transitionrun", ({ target }) => {
    if (target !== root) return;
    root.classList.toggle("dark", isDark(root));
    changed?.();
  });
}

/**
 * @param {HTMLElement} root
 * @param {Pick<TaskView, "markers" | "names">} task
 * @param {boolean} [white] on white paper, whatever the page has
 * @returns {Theme}
 */
export function readTheme(root, { markers, names }, white = false) {
  const { color, fontFamily } = getComputedStyle(root);
  const dark = isDark(root) && !white;
  const mode = dark ? "dark" : "light";
  const palettes = {
    classes: CLASSES[mode],
    plain: [CLASSES[mode][1]],
    grades: names.map((_, k) => GRADES[mode][Math.round((4 * k) / (names.length - 1 || 1))]),
  };
  return {
    dark,
    font: fontFamily,
    markers,
    names,
    classes: palettes[markers],
    ink: dark === isDark(root) ? color : "#1e293b",
    paper: dark ? "#151a24" : "#ffffff",
    muted: dark ? "#a3adbf" : "#5b6577",
    grid: dark ? "#ffffff12" : "#0f172a10",
    accent: dark ? "#c4b5fd" : "#6d28d9",
    reference: dark ? "#4ade80" : "#0a7d4f",
  };
}

/** For print. Shapes tell the classes apart, and so do greys where the points are tiny. @type {(theme: Theme) => Theme} */
export function inGreys(theme) {
  const last = theme.classes.length - 1;
  const classes = theme.classes.map((_, k) => {
    const light = theme.markers === "classes" ? [1, 0, 0.55, 0.8, 0.2, 0.4][k] : 1 - k / last || 0;
    const level = Math.round(148 * light).toString(16);
    return `#${level.padStart(2, "0").repeat(3)}`;
  });
  const lines = { muted: "#555555", grid: "#00000012", accent: "#666666", reference: "#909090" };
  return { ...theme, ...lines, classes, ink: "#000000", grey: true };
}

/** @param {string} colour as #rrggbb */
export const channels = (colour) =>
  [1, 3, 5].map((k) => Number.parseInt(colour.slice(k, k + 2), 16));
