/** Unpacks the typed arrays that Python sends as base64. */

/** @param {string} packed */
function bytes(packed) {
  const text = atob(packed);
  const unpacked = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) unpacked[i] = text.charCodeAt(i);
  return unpacked.buffer;
}

/** @param {Packed} packed */
export const doubles = (packed) =>
  typeof packed === "string" ? new Float64Array(bytes(packed)) : new Float64Array(packed);
/** @param {string} packed */
export const singles = (packed) => new Float32Array(bytes(packed));
/** @param {Packed} packed */
export const indices = (packed) =>
  typeof packed === "string" ? new Uint16Array(bytes(packed)) : new Uint16Array(packed);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => (share === 1 ? to : from + (to - from) * share);
