/** Streamlit closes the socket on a message of over 25 MB, so a large change travels in pieces. */

const PIECE = 1_500_000; // bytes, and a multiple of 3 so that base64 can be cut there
const BATCH = 1_000_000; // bytes of changes that may share a message
const LONGEST = 24_000_000; // bytes of one change

/** @type {(value: unknown) => Uint8Array} */
const encoded = (value) => new TextEncoder().encode(JSON.stringify(value));

/** The changes that carry this one, which is most often itself. @type {(change: Change) => Change[]} */
export function inPieces(change) {
  if (change.kind === "shelve") {
    const bytes = encoded(change.kept);
    if (bytes.length <= PIECE) return [change];
    const cuts = cutsOf(bytes.length);
    const pieces = cuts.map(([from, to]) =>
      piece(from, base64(bytes.subarray(from, to)), to === bytes.length),
    );
    return [...pieces, piece(0, "")];
  }
  if (!("content" in change) || change.content.length <= PIECE) return [change];
  const { content } = change;
  const pieces = cutsOf((content.length / 4) * 3).map(([from, to], k, { length }) => {
    const part = content.slice((from / 3) * 4, (to / 3) * 4);
    return k < length - 1 ? piece(from, part) : { ...change, start: from, content: part };
  });
  return [...pieces, piece(0, "")];
}

/**
 * An empty one comes last. It frees the others, and Streamlit repeats the last message at each run.
 * @type {(start: number, piece: string, ends_shelf?: boolean) => ShelveChange}
 */
const piece = (start, piece, ends_shelf = false) => ({
  kind: "shelve",
  kept: { start, piece, ends_shelf },
});

/** The short piece goes first, so that the last fills a message and the empty one follows alone. @type {(size: number) => [number, number][]} */
function cutsOf(size) {
  const count = Math.ceil(size / PIECE);
  const edge = (/** @type {number} */ k) => Math.max(0, size - (count - k) * PIECE);
  return Array.from({ length: count }, (_, k) => [edge(k), edge(k + 1)]);
}

/** @param {Uint8Array} bytes */
function base64(bytes) {
  let text = "";
  for (let k = 0; k < bytes.length; k += 8192)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(k, k + 8192));
  return btoa(text);
}

/** The first changes, as many as one message should hold. @type {(changes: Numbered[]) => Numbered[]} */
export function batchOf(changes) {
  const batch = [];
  let room = BATCH;
  for (const change of changes) {
    const { length } = encoded(change);
    room -= length;
    if (room < 0 && batch.length) break;
    // The session refuses a change of no kind and says so, which beats a socket that never opens.
    batch.push(length > LONGEST ? /** @type {Numbered} */ ({ number: change.number }) : change);
  }
  return structuredClone(batch);
}

/** In characters. A last piece counts for the whole, which the session then has to read. @param {Change[]} changes */
export function weightOf(changes) {
  const ahead = changes.map((change) => {
    if ("content" in change) return change.start ?? 0;
    const { start = 0, ends_shelf = false } = change.kind === "shelve" ? Object(change.kept) : {};
    return ends_shelf ? start : 0;
  });
  return ahead.reduce((sum, bytes) => sum + bytes, JSON.stringify(changes).length);
}
