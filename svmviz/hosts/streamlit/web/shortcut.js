/** The browser's end of ../shortcut.py. Whatever it does not take goes by Streamlit. */

const REOPENING = 20_000; // milliseconds between attempts, since a proxy may never let it through
/** These are small. The server declines one that changes what Streamlit draws. */
const EDITS = ["set", "stroke", "add", "clear", "example", "restart", "undo", "redo", "submit"];

/** @typedef {"edit" | "afterword"} Request */

export class Shortcut {
  /** @type {WebSocket | undefined} */ #socket;
  #tried = -Infinity;
  #isOffered = false;
  /** For each unanswered request, how to make it the long way. @type {Map<Request, () => void>} */
  #awaited = new Map();
  #hear;

  /** @param {(reply: any) => void} hear */
  constructor(hear) {
    this.#hear = hear;
  }

  /** @param {boolean} isOffered on this page, by this server */
  offer(isOffered) {
    this.#isOffered = isOffered;
    this.#open();
  }

  /**
   * One that is repeated goes the long way, since the socket may have died unnoticed.
   * @param {Request} request
   * @param {{session: string, changes?: Change[]}} message
   * @param {() => void} longWay
   */
  send(request, message, longWay) {
    const isOpen = this.#isOffered && this.#socket?.readyState === WebSocket.OPEN;
    const fits = (message.changes ?? []).every(({ kind }) => EDITS.includes(kind));
    if (isOpen && fits && !this.#awaited.has(request)) {
      this.#awaited.set(request, longWay);
      this.#socket?.send(new TextEncoder().encode(JSON.stringify({ ...message, request })));
      return;
    }
    if (this.#awaited.has(request)) this.#awaited.set(request, () => {});
    longWay();
    this.#open();
  }

  #open() {
    if (!this.#isOffered || this.#socket || performance.now() - this.#tried < REOPENING) return;
    this.#tried = performance.now();
    const address = new URL("./_svmviz/shortcut", document.baseURI).href.replace(/^http/, "ws");
    this.#socket = Object.assign(new WebSocket(address), { binaryType: "arraybuffer" });
    this.#socket.onmessage = ({ data }) => {
      const reply = JSON.parse(new TextDecoder().decode(data));
      const longWay = this.#awaited.get(reply.to);
      this.#awaited.delete(reply.to);
      if (reply.isDeclined) longWay?.();
      else this.#hear(reply);
    };
    this.#socket.onclose = () => {
      const unanswered = this.#awaited.get("edit") ?? this.#awaited.get("afterword");
      this.#socket = undefined;
      this.#awaited.clear();
      unanswered?.();
    };
  }
}
