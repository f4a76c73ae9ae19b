/** The dialog that takes a scene or a deck away: a link, its QR code, and files. */

import { button, download, el } from "../core/dom.js";
import { t } from "../core/text.js";
import { newName } from "../queue/shelf.js";

/** @typedef {import("../queue/queue.js").Queue} Queue */
/** @typedef {Omit<FetchChange, "kind">} Wish */

/** The step that a scene should open on. @param {import("../stage.js").Stage} stage */
export function stepShown({ playback: { step, stepping }, showing, plots }) {
  return stepping && showing.current && !plots[0]?.run?.setsAt(step) ? step : null;
}

/** The open dialog of each visitor's scene. @type {WeakMap<Queue, HTMLDialogElement>} */
const sharing = new WeakMap();

/** @type {(stage: import("../stage.js").Stage) => void} */
export function shareScene(stage) {
  const [{ root, queue }, step] = [stage, stepShown(stage)];
  const dialog = share(root, queue, { what: "scene", step }, adder(queue, step));
  sharing.set(queue, dialog);
  dialog.addEventListener("close", () => sharing.delete(queue));
}

/** A dialog that was opened while the page was changing went with the old stage. @type {typeof shareScene} */
export function resumeSharing(stage) {
  if (stage.root.isConnected && sharing.get(stage.queue)?.isConnected === false) shareScene(stage);
}

/** @type {(root: HTMLElement, queue: Queue, wish: Wish, ...more: Node[]) => HTMLDialogElement} */
export function share(root, queue, wish, ...more) {
  const body = el("div", { class: "handout" }, el("p", { role: "status" }, t("Making the link…")));
  const title = wish.what === "deck" ? t("Hand out the deck") : t("Share");
  const close = button(t("Close"), () => dialog.close());
  const header = el("header", {}, el("h2", {}, title), close);
  const dialog = modal(root, { class: "sharing", "aria-label": title }, header, body);
  handOut(root, queue, wish, more).then((parts) => body.replaceChildren(...parts));
  return dialog;
}

/** @type {(root: HTMLElement, queue: Queue, wish: Wish, more: Node[]) => Promise<Node[]>} */
async function handOut(root, queue, wish, more) {
  const { link, code, notes, files } = await queue.fetch(wish);
  const picture = () => el("img", { src: code, alt: t("A QR code of the link") });
  const enlarge = () => {
    const large = modal(root, { class: "poster", "aria-label": t("Full screen") }, picture());
    large.onclick = () => large.close();
  };
  const about =
    wish.what === "deck" ? t("A link to the whole deck") : t("A link to this scene, at this step");
  const downloads = files.map(([file, label]) => {
    const node = button(label, async () => {
      node.ariaBusy = "true";
      save(file, (await queue.fetch({ ...wish, file })).content);
      node.ariaBusy = "false";
    });
    return node;
  });
  return [
    el(
      "div",
      {},
      el("h3", {}, about),
      ...(link ? copyable(link) : []),
      ...notes.map((note) => el("p", { class: "fault" }, note)),
      ...(code ? [Object.assign(picture(), { onclick: enlarge })] : []),
      ...(code ? [button(t("Full screen"), enlarge)] : []),
    ),
    el("div", {}, el("h3", {}, t("Download")), ...downloads, ...more),
  ];
}

/** It exists only while it is open. @type {(root: HTMLElement, attributes: Record<string, string>, ...children: Node[]) => HTMLDialogElement} */
export function modal(root, attributes, ...children) {
  const dialog = el("dialog", { ...attributes, closedby: "any" }, ...children);
  dialog.onclose = () => dialog.remove();
  root.append(dialog);
  dialog.showModal();
  return dialog;
}

/** The link, and buttons that copy it: as it is, and in a frame for a course's page. @param {string} link */
function copyable(link) {
  const code = el("code", {}, link);
  let copied = link;
  code.oncopy = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", copied);
  };
  /** navigator.clipboard is missing over plain HTTP, as from a laptop in the room. @type {(label: string, text: string) => HTMLElement} */
  const copier = (label, text) => {
    const node = button(label, () => {
      copied = text;
      getSelection()?.selectAllChildren(code);
      if (document.execCommand("copy")) node.textContent = t("Copied");
      copied = link;
    });
    return node;
  };
  const src = `${link}&present=1&embed=true`;
  const size = { width: 1000, height: 620, style: "max-width: 100%; border: 0" };
  const frame = el("iframe", { src, title: "svmviz", ...size }).outerHTML;
  return [
    el("div", { class: "address" }, code, copier(t("Copy"), link)),
    copier(t("Copy the embed code"), frame),
  ];
}

/** @type {(name: string, base64: string) => void} */
function save(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  download(`svmviz_${name}`, bytes, "application/octet-stream");
}

/** @type {(queue: Queue, step: number | null) => Node} */
function adder(queue, step) {
  const status = el("p", { role: "status" });
  const add = button(t("Add to my deck"), () => {
    const name = newName();
    const report = () => {
      if (queue.edits.some((edit) => "name" in edit && edit.name === name)) return;
      queue.listeners.delete(report);
      const n = 1 + queue.shelf.draft([]).slides.findIndex((slide) => slide.name === name);
      const write = button(t("Write its text"), () => {
        sharing.delete(queue);
        queue.go(`author/draft.${name}`);
      });
      status.replaceChildren(
        ...(n ? [t("Added as slide {n}.", { n }), write] : [queue.view.problem]),
      );
    };
    status.textContent = t("Adding…");
    queue.push({ kind: "add_slide", name, step });
    queue.listeners.add(report);
  });
  return el("div", { class: "adder" }, el("h3", {}, t("For teachers")), add, status);
}
