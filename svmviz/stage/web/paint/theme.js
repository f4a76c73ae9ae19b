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
 * @returns {Theme}
 */
export function readTheme(root, { markers, names }) {
  const { color, fontFamily } = getComputedStyle(root);
  const dark = isDark(root);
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
    ink: color,
    paper: dark ? "#151a24" : "#ffffff",
    muted: dark ? "#a3adbf" : "#5b6577",
    grid: dark ? "#ffffff12" : "#0f172a10",
    accent: dark ? "#c4b5fd" : "#6d28d9",
    reference: dark ? "#4ade80" : "#0a7d4f",
  };
}

/** @param {string} colour as #rrggbb */
export const channels = (colour) =>
  [1, 3, 5].map((k) => Number.parseInt(colour.slice(k, k + 2), 16));
