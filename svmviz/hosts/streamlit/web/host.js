/** What the components of ../components.py call. */

import { Later } from "./later.js";
import { serveNavigation } from "./navigation.js";
import { serveThemeSwitch } from "./theme_switch.js";

/** @typedef {import("../../../stage/web/queue/queue.js").Queue} Queue */
/** @typedef {[name: string, parts: Partial<View>]} Steady */
/** @typedef {{bytes: Uint8Array, view: View, steady: Steady | null, afterword: Afterword | null, rest: number, stamp: string}} Answer */
/** @template T @typedef {{parentElement: ShadowRoot, data: T, setStateValue: (name: string, value: unknown) => void}} Component */

/** @param {{tabQueue: Queue}} svmviz */
export function host({ tabQueue: queue }) {
  const later = new Later(queue);
  /** @type {Steady} */ let steady = ["", {}];
  /** @type {Answer | undefined} */ let latest;
  serveNavigation();
  serveThemeSwitch();

  /** @param {Component<unknown>} component */
  async function attach({ parentElement }) {
    await queue.shelf.loaded;
    /** @type {any} */ (parentElement.querySelector("[data-part]"))?.attach(queue);
  }

  return {
    attach,

    /**
     * A new session ignores a fragment that it has not drawn, so an unanswered queue knocks here.
     * The knock waits, or Streamlit would send it with the queue's message, as that fragment's.
     * @param {Component<null>} component
     */
    knocker({ setStateValue }) {
      queue.knock = () => setTimeout(() => setStateValue("knock", Date.now()), 200);
    },

    /** @param {Component<Uint8Array>} component */
    async stage(component) {
      // It is handed the same bytes again whenever Streamlit draws it.
      if (component.data !== latest?.bytes)
        latest = { bytes: component.data, ...JSON.parse(new TextDecoder().decode(component.data)) };
      const { view, afterword, rest, stamp, steady: news } = /** @type {Answer} */ (latest);
      steady = news ?? steady;
      Object.assign(view, steady[1]);
      await queue.shelf.loaded;
      queue.send = (message) => component.setStateValue("queue", { ...message, steady: steady[0] });
      document.documentElement.lang = view.language;
      queue.receive(view);
      if (queue.view === view) {
        if (afterword) queue.receiveAfterword(afterword);
        later.viewed(stamp, 1000 * rest, !afterword);
      }
      await attach(component);
    },

    /** @param {Component<{afterword: Afterword | null}>} component */
    afterword({ data: { afterword }, setStateValue }) {
      const isAnswer = afterword !== null && afterword.fit === queue.view?.fit.name;
      if (isAnswer) queue.receiveAfterword(afterword);
      later.heard(() => setStateValue("asked", performance.now()), isAnswer);
    },

    /** @param {Component<{stamp: string, marked: Queue["marked"]}>} component */
    panels({ parentElement, data, setStateValue }) {
      const request = () => setStateValue("asked", performance.now());
      later.drawn(request, parentElement.host.closest(".st-key-panels"), data.stamp);
      queue.marked = data.marked;
      queue.tell();
    },
  };
}
