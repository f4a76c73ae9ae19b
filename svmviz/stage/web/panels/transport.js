/** Play, step, scrub and speed. */

import { button, el, icon } from "../core/dom.js";
import { count, t } from "../core/text.js";
import { isShown } from "../queue/scene.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

export class Transport {
  #scrubber = el("input", { type: "range", min: 0, step: 1, "aria-label": t("Step") });
  #counter = el("span", { class: "counter" });
  #speed = el(
    "select",
    { "aria-label": t("Speed") },
    ...SPEEDS.map((speed) => el("option", { value: speed }, `${speed}×`)),
  );
  #player = el("fieldset", { "aria-label": t("Playback") });
  #turn = button(t("Your turn"), () =>
    this.stage.change({ kind: "set", values: { turn: !this.stage.values.turn } }),
  );
  #shown = "";
  #play = el("button", { type: "button", class: "play" });

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    const { playback } = stage;
    this.stage = stage;
    this.playback = playback;
    const later = (/** @type {() => void} */ action) => () => stage.onTheRun(action);
    this.#play.onclick = later(() => playback.toggle());
    this.#scrubber.oninput = () => {
      const step = this.#scrubber.valueAsNumber;
      stage.onTheRun(() => playback.seek(step));
    };
    this.#scrubber.onpointerdown =
      this.#scrubber.onpointerup =
      this.#scrubber.onpointercancel =
        ({ type }) => {
          playback.scrubbing = type === "pointerdown";
          stage.repaint();
        };
    this.#speed.value = "1";
    this.#speed.onchange = () => this.changeSpeed(0);
    const buttons = el(
      "div",
      { class: "group" },
      button(
        t("First step"),
        later(() => playback.seek(0)),
        icon("first"),
      ),
      button(
        t("Step back"),
        later(() => playback.stepBy(-1)),
        icon("back"),
      ),
      this.#play,
      button(
        t("Step forward"),
        later(() => playback.stepBy(1)),
        icon("forward"),
      ),
      button(
        t("Last step"),
        later(() => playback.seek(playback.steps)),
        icon("last"),
      ),
    );
    const whole = stage.layout.has("transport");
    this.#player.append(
      ...(whole ? [buttons, this.#scrubber, this.#counter, this.#speed] : [this.#play]),
    );
    this.#player.hidden = !stage.layout.has("play", "transport");
    this.element = el("div", { class: "transport" }, this.#player, this.#turn);
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    const index = this.#speed.selectedIndex + notches;
    if (index in SPEEDS) this.#speed.selectedIndex = index;
    this.playback.speed = Number(this.#speed.value);
  }

  update() {
    const { step, steps, playing } = this.playback;
    const label = playing ? t("Pause") : t("Play");
    if (this.#play.textContent !== label)
      this.#play.replaceChildren(icon(playing ? "pause" : "play"), label);
    const { view, showing, queue, values, layout } = this.stage;
    const turn = view.controls.find(({ name }) => name === "turn");
    this.#turn.hidden = !(turn && view.session && isShown(turn, values) && layout.has("exercises"));
    this.#turn.ariaPressed = String(Boolean(values.turn));
    const stranded =
      !showing.current &&
      (!view.session || queue.away) &&
      this.stage.shown.runs.every((run) => run.recorded);
    const key = [step, steps, stranded].join();
    if (key === this.#shown) return;
    this.#shown = key;
    this.#player.disabled = steps === 0 || stranded;
    Object.assign(this.#scrubber, { max: steps, value: step });
    this.#counter.textContent = `${count(step)} / ${count(steps)}`;
    this.#counter.style.minWidth = `${2 * count(steps).length + 2}ch`;
  }
}
