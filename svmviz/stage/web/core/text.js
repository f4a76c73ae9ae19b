/** Translation, and numbers as core/numbers.py writes them. */

/** @type {Record<string, string>} */
let messages = {};

/** @param {Record<string, string>} translated */
export function useMessages(translated) {
  messages = translated;
}

/**
 * @param {string} message
 * @param {Record<string, string | number>} [values]
 */
export function t(message, values = {}) {
  return (messages[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {number} value
 * @param {number} [digits] significant digits
 */
export function num(value, digits = 3) {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  let text = String(Number(value.toPrecision(digits)));
  if (size >= 1e6 || (size < 1e-4 && size > 0)) {
    text = value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
  } else if (size >= 10 ** digits) text = value.toFixed(0);
  return text.replaceAll("-", "−");
}

/** The value that `num` writes. */
export const rounded = (/** @type {number} */ value) => Number(num(value).replaceAll("−", "-"));

/** Like `num`, for a quantity of the order of 1, where rounding noise should read as 0. */
export const tidy = (/** @type {number} */ value, digits = 3) =>
  num(Math.abs(value) < 1e-11 ? 0 : value, digits);

/** @param {ArrayLike<number>} values */
export function vector(values) {
  const noise = 1e-11 * Math.max(...Array.from(values, Math.abs));
  const text = Array.from(values, (value) => num(Math.abs(value) < noise ? 0 : value)).join(", ");
  return values.length > 1 ? `(${text})` : text;
}

/** 100% is kept for no mistakes at all. */
export const percent = (/** @type {number} */ share) =>
  Number.isNaN(share)
    ? "–"
    : `${Math.min(Math.round(share * 1000 + 1e-9), share < 1 - 1e-9 ? 999 : 1000) / 10}%`;

export const count = (/** @type {number} */ value) => value.toLocaleString("en");
