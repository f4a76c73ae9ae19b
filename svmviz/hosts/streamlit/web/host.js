/** What the components of ../components.py call. */

import { Later } from "./later.js";
import { serveNavigation } from "./navigation.js";
import { Shortcut } from "./shortcut.js";
import { serveThemeSwitch } from "./theme_switch.js";

/** @typedef {import("../../../stage/web/queue/queue.js").Queue} Queue */
/** @typedef {[name: string, parts: Partial<View>]} Steady */
/** @typedef {{view: View, steady: Steady | null, afterword: Afterword | null, rest: number, stamp: string}} Answer */
/** @template T @typedef {{parentElement: ShadowRoot, data: T, setStateValue: (name: string, value: unknown) => void}} Component */

/** @param {ReturnType<typeof import("../../../stage/web/element.js").install>} svmviz */
export function host({ tabQueue: queue, Teaching, attend }) {
  const teaching = new Teaching(queue);
  queue.teaching = teaching;
  const later = new Later(queue);
  /** @type {Steady} */ let steady = ["", {}];
  /** @type {Uint8Array | undefined} */ let latest;
  const shortcut = new Shortcut((reply) => {
    const { at, session, language } = queue.view;
    if (reply.to === "afterword")
      takeAfterword(reply.language === language ? reply.afterword : null);
    // A new page or session has to come with all that Streamlit draws for it.
    else if (reply.view.at === at && reply.view.session === session) take(reply);
  });
  serveNavigation();
  serveThemeSwitch();

  /** @param {Component<unknown>} component */
  async function attach({ parentElement }) {
    await queue.shelf.loaded;
    /** @type {any} */ (parentElement.querySelector("[data-part]"))?.attach(queue);
  }

  /** @param {Answer} answer */
  function take({ view, afterword, rest, stamp, steady: news }) {
    if (queue.isOutdated(view)) return;
    steady = news ?? steady;
    document.documentElement.lang = view.language;
    queue.receive(Object.assign(view, steady[1]));
    if (afterword) queue.receiveAfterword(afterword);
    later.viewed(stamp, 1000 * rest, !afterword);
  }

  /** @param {Afterword | null} afterword */
  function takeAfterword(afterword) {
    const isAnswer = afterword !== null && afterword.fit === queue.view?.fit.name;
    if (isAnswer) queue.receiveAfterword(afterword);
    later.heard(isAnswer);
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
      await queue.shelf.loaded;
      queue.send = (sent) => {
        const message = { ...sent, steady: steady[0] };
        shortcut.send("edit", message, () => component.setStateValue("queue", message));
      };
      // It is handed the same bytes again whenever Streamlit draws it.
      if (component.data !== latest) {
        latest = component.data;
        const answer = JSON.parse(new TextDecoder().decode(latest));
        shortcut.offer(answer.shortcut);
        take(answer);
      }
      await attach(component);
    },

    /** @param {Component<{afterword: Afterword | null, room: RoomView | null}>} component */
    afterword({ data: { afterword, room }, setStateValue }) {
      teaching.send = (message) => setStateValue("room", structuredClone(message));
      teaching.receive(room);
      const longWay = () => setStateValue("asked", performance.now());
      later.requests.afterword = () =>
        shortcut.send("afterword", { session: queue.view.session }, longWay);
      takeAfterword(afterword);
    },

    /** @param {Component<Uint8Array>} component */
    seat({ parentElement, data, setStateValue }) {
      if (data === latest) return;
      latest = data;
      const news = JSON.parse(new TextDecoder().decode(data));
      document.documentElement.lang = news.language;
      const element = /** @type {Element} */ (parentElement.querySelector("[data-part]"));
      attend(element, (call) => setStateValue("call", call), news);
    },

    /** @param {Component<{stamp: string, marked: Queue["marked"]}>} component */
    panels({ parentElement, data, setStateValue }) {
      later.requests.panels = () => setStateValue("asked", performance.now());
      later.drawn(parentElement.host.closest(".st-key-panels"), data.stamp);
      queue.marked = data.marked;
      queue.tell();
    },
  };
}
