/** The teacher's panel: the way in and the count, and after Close the room's answers. */

import { button, el, setText } from "../core/dom.js";
import { count, t } from "../core/text.js";
import { shareScene } from "../panels/share.js";
import { bars, dotPlots } from "./charts.js";

export class Projector {
  #picture = el("img", { alt: t("A QR code of the link") });
  #address = el("p", { class: "address" });
  #note = el("p", { class: "fault" });
  #code = el("b", { class: "code" });
  #invitation = el("div", { class: "invitation" }, this.#picture, this.#address, this.#note);
  #count = el("p", { class: "count", role: "status" });
  #results = el("div", { class: "results", tabindex: 0 });
  #actions = el("div", { class: "actions" });
  #opener = button(t("Show the code"), () => this.link.ask(null));
  #names = el("input", { type: "checkbox" });
  #more = el("details", {}, el("summary", {}, t("Room options")));
  element = el(
    "section",
    { class: "room", "data-testid": "svm-room", "aria-label": t("The room") },
    ...[this.#invitation, el("header", {}, this.#code, this.#count), this.#results],
    el("footer", {}, this.#actions, this.#more),
  );
  /** @type {string | undefined} */ #phase;
  /** @type {Map<Element, string>} */ #shown = new Map();

  /** @param {import("../stage.js").Stage} stage @param {import("./teaching.js").Teaching} link @param {() => void} again */
  constructor(stage, link, again) {
    this.stage = stage;
    this.link = link;
    this.again = again;
    this.#names.onchange = () => link.step({ do: "names", on: this.#names.checked });
    const end = button(t("End the room"), () => {
      if (end.dataset.sure) return link.step({ do: "end" });
      end.dataset.sure = "yes";
      end.textContent = t("Delete the answers, and end it");
    });
    this.#more.ontoggle = () => {
      [end.dataset.sure, end.textContent] = ["", t("End the room")];
    };
    this.#more.append(
      el(
        "div",
        {},
        el("label", { class: "tick" }, this.#names, t("Ask for names")),
        button(t("Download the results (CSV)"), () => link.fetchResults()),
        end,
      ),
    );
  }

  /** @param {Results | null} results of the round on show, once the server has it */
  update(results) {
    const { view, round, isInviting, kept } = this.link;
    const confirmed = results && view?.rounds.find(({ id }) => id === round?.id)?.phase;
    const isFolded = !round && !isInviting;
    const isCalling = round ? !confirmed || confirmed === "open" : isInviting;
    const answers = results ? (view?.answers ?? 0) : 0;
    const { code = "", joined = 0, invitation = null } = view ?? {};
    Object.assign(this.element.dataset, { code, joined, answers, phase: confirmed ?? "waiting" });
    if (this.#phase !== round?.phase) this.#more.open = false;
    this.#phase = round?.phase;
    this.element.classList.toggle("folded", isFolded);
    this.element.classList.toggle("calling", isCalling);
    this.#invitation.hidden = !isCalling || !invitation;
    this.#more.hidden = isFolded || !view;
    if (invitation && this.#picture.src !== invitation.picture)
      this.#picture.src = invitation.picture;
    setText(this.#address, invitation?.address ?? "");
    setText(this.#note, invitation?.note ?? "");
    setText(this.#code, code);
    const figures = { joined: count(joined), answers: count(answers) };
    const counted = results
      ? t("{answers} of {joined} answered", figures)
      : t("{joined} joined", figures);
    setText(this.#count, view ? counted : t("Opening the room…"));
    this.#names.checked =
      kept.steps.findLast((step) => step.do === "names")?.on ?? Boolean(view?.wantsNames);
    this.#fill(this.#results, results, () => (results ? charts(results) : []));
    const isUndoable = this.stage.queue.scene.gesture === round?.id;
    const state = [isFolded, round?.id, round?.phase, results?.prompt.kind, isUndoable];
    this.#fill(this.#actions, state, () =>
      isFolded ? [this.#opener] : this.#buttons(results, isUndoable),
    );
  }

  /** @type {(results: Results | null, isUndoable: boolean) => Node[]} */
  #buttons(results, isUndoable) {
    const { stage, link } = this;
    const { round } = link;
    const done = button(t("Back to the slide"), () => link.dismiss());
    if (!round) {
      const names = {
        line: t("A line"),
        pick: t("Points to pick"),
        draw: t("Points to add"),
        number: t("A number"),
        choice: t("A, B, C or D"),
      };
      const kinds = stage.view.card?.hasQuestion ? [] : (stage.view.card?.kinds ?? []);
      const asks = kinds.map((kind) => button(names[kind], () => link.ask({ kind })));
      return [...(asks.length ? [el("span", {}, t("Ask for:")), ...asks] : []), done];
    }
    if (round.phase === "open") return [done];
    const drawing = [
      ...(isUndoable ? [button(t("Undo"), () => stage.change({ kind: "undo" }))] : []),
      button(t("Keep as a scene"), () => shareScene(stage)),
    ];
    return [
      button(t("Ask again"), this.again),
      ...(results?.prompt.kind === "draw" ? drawing : []),
      done,
    ];
  }

  /** @type {(part: HTMLElement, source: unknown, children: () => Node[]) => void} */
  #fill(part, source, children) {
    const key = JSON.stringify(source);
    if (this.#shown.get(part) !== key) part.replaceChildren(...children());
    this.#shown.set(part, key);
  }
}

/** @type {(results: Results) => Node[]} */
function charts(results) {
  const { prompt, tallies, solution } = results;
  if (!tallies.length) return [];
  const [right, isLine] = [solution?.right ?? [], prompt.kind === "line"];
  const scale = prompt.plane?.scale ?? [1, 1];
  const at = isLine ? 2 / Math.hypot(right[0] * scale[0], right[1] * scale[1]) : right[0];
  const mark = right.length ? { at, within: solution?.tolerance ?? 0 } : null;
  const plots = dotPlots(tallies, mark, isLine);
  return [
    ...(prompt.kind === "choice" ? bars(results) : []),
    ...(isLine && plots.length ? [el("h3", {}, t("The width of each street"))] : []),
    ...plots,
    el("p", {}, tallies[tallies.length - 1].text),
    el("p", { class: "solution" }, solution?.text ?? ""),
  ];
}
