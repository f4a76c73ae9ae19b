/** The points as a table to type into. Each finished row is a stroke like any other. */

import { button, el } from "../core/dom.js";
import { featureNames, onALine } from "../core/sample.js";
import { count, t } from "../core/text.js";
import { followTheme } from "../paint/theme.js";
import { entryOf, MOST_POINTS, rowName } from "../queue/scene.js";
import { newName } from "../queue/shelf.js";
import { couldBeDates, numberIn, rowsIn } from "./typed.js";

const PAGE = 8;
/** @type {Record<string, number>} */
const SIDES = { positive: 1, negative: -1, 正例: 1, 负例: -1, "+": 1, "-": -1 };
const hint = () =>
  t("Type or paste values such as 1/2 or sqrt(2) in the last row. Empty a row to erase its point.");
/** The new row as far as it has been typed. It outlasts a change of tab. @type {string[]} */
let draft = [];

export class Rows {
  #body = el("tbody");
  #head = el("tr");
  #hint = el("p", { class: "aside", role: "status" });
  #fault = el("p", { class: "fault", role: "alert" });
  /** How many rows before the last are scrolled past. */ #back = 0;
  #pager = [
    button(t("Earlier rows"), () => this.#turn(PAGE)),
    button(t("Later rows"), () => this.#turn(-PAGE)),
  ];

  /** @param {HTMLElement} root @param {import("../queue/queue.js").Queue} queue */
  constructor(root, queue) {
    this.queue = queue;
    this.#hint.textContent = hint();
    const table = el("table", {}, el("thead", {}, this.#head), this.#body);
    root.append(this.#hint, this.#fault, table, el("div", { class: "actions" }, ...this.#pager));
    followTheme(root);
  }

  close() {}

  /** Each column's heading, and the names that it takes if it is not a number. @returns {[string, string[] | null][]} */
  get #columns() {
    const { points } = this.queue.scene;
    const { names, signed } = this.queue.view.task;
    /** @type {[string, string[] | null][]} */
    const columns = featureNames(points, this.queue.view.task).map((name) => [name, null]);
    if (names.length > 1)
      columns.push([signed ? t("class: +1 or -1") : t("class"), signed ? ["-1", "+1"] : names]);
    return points.queries ? [...columns, ["qid", points.queries]] : columns;
  }

  update() {
    const { points } = this.queue.scene;
    const [columns, total] = [this.#columns, points.label.length];
    this.#back = Math.max(0, Math.min(this.#back, total - PAGE));
    const first = Math.max(0, total - this.#back - PAGE);
    const rows = [...Array.from({ length: Math.min(PAGE, total) }, (_, k) => first + k), total];
    if (this.#head.childElementCount !== columns.length + 1) this.#body.replaceChildren();
    this.#head.replaceChildren(
      ...["#", ...columns.map(([name]) => name)].map((name) => el("th", {}, name)),
    );
    // The new row is always the last element, so that it keeps the focus as rows come and go above it.
    while (this.#body.rows.length < rows.length) this.#body.prepend(this.#newRow(columns.length));
    while (this.#body.rows.length > rows.length) this.#body.rows[0].remove();
    rows.forEach((i, k) => {
      const row = this.#body.rows[k];
      row.dataset.row = String(i);
      row.cells[0].textContent = count(i + 1);
      const entry = entryOf(points, i).toSpliced(1, Number(onALine(points)));
      [...row.querySelectorAll("input")].forEach((input, c) => {
        const text =
          i === total ? (draft[c] ?? "") : (columns[c][1]?.[entry[c]] ?? String(entry[c]));
        if (!input.dataset.typing) input.value = text;
        input.ariaLabel = t("{name}, row {row}", { name: columns[c][0], row: i + 1 });
      });
    });
    [first > 0, this.#back > 0].forEach((more, k) => {
      this.#pager[k].hidden = !more;
    });
  }

  /** @param {number} by */
  #turn(by) {
    this.#back += by;
    this.update();
  }

  /** @param {number} width */
  #newRow(width) {
    const inputs = Array.from({ length: width }, () =>
      el("input", { type: "text", autocomplete: "off" }),
    );
    const row = el("tr", {}, el("th"), ...inputs.map((input) => el("td", {}, input)));
    const isNew = () => !row.nextElementSibling;
    const commit = () => {
      const cells = inputs.map(({ value }) => value);
      if (this.#use(Number(row.dataset.row), cells) && isNew()) draft = [];
      for (const input of inputs) if (!this.#fault.textContent) input.dataset.typing = "";
      this.update();
    };
    row.oninput = ({ target }) => {
      /** @type {HTMLElement} */ (target).dataset.typing = "yes";
      if (isNew()) draft = inputs.map(({ value }) => value);
    };
    row.onchange = () => (isNew() && inputs.some(({ value }) => !value) ? undefined : commit());
    row.onkeydown = ({ key }) => {
      if (key !== "Enter") return;
      commit();
      if (isNew() && !draft.length) inputs[0].focus();
    };
    row.onpaste = (event) => {
      const cells = rowsIn(
        event.clipboardData?.getData("text") ?? "",
        onALine(this.queue.scene.points),
      );
      if (cells.flat().length < 2 || (cells.length === 1 && cells[0].length < width)) return;
      event.preventDefault();
      const gesture = newName();
      cells.every((entry) => this.#use(this.queue.scene.points.label.length, entry, gesture));
      const doubtful = [0, 1].find((c) => couldBeDates(cells.map((entry) => entry[c] ?? "")));
      if (doubtful !== undefined && !this.#fault.textContent)
        this.#hint.textContent = t("Values like {value} were read as fractions, not as dates.", {
          value: cells[0][doubtful],
        });
    };
    return row;
  }

  /** @type {(i: number, cells: string[], gesture?: string) => boolean} whether they could be used */
  #use(i, cells, gesture = "") {
    const { points } = this.queue.scene;
    const rows = i < points.label.length ? { rows: [rowName(points, i)] } : {};
    this.#fault.textContent = "";
    this.#hint.textContent = hint();
    if (cells.every((cell) => !cell.trim())) {
      if (rows.rows) this.queue.push({ kind: "stroke", ...rows });
      return true;
    }
    const columns = this.#columns;
    const values = columns.map(([, names], c) => parse(cells[c] ?? "", names));
    const wrong = values.findIndex((value) => !(Math.abs(value) <= 1e15));
    if (onALine(points) && cells.slice(columns.length).some((cell) => cell.trim())) {
      this.#fault.textContent = t(
        "Row {row}: these points have one feature, so a row is one number and a class.",
        { row: i + 1 },
      );
    } else if (wrong >= 0) {
      const [name, names] = columns[wrong];
      const place = { row: i + 1, name, names: names?.join(", ") ?? "" };
      this.#fault.textContent = names
        ? t("Row {row}: {name} must be one of {names}.", place)
        : t("Row {row}: {name} must be a number.", place);
    } else if (i === MOST_POINTS) {
      this.#fault.textContent = t("The stage holds at most {limit} points.", {
        limit: count(MOST_POINTS),
      });
    } else {
      const [x1, x2, label = 0, query = 0] = onALine(points) ? values.toSpliced(1, 0, 0) : values;
      const same = String(entryOf(points, i)) === String([x1, x2, label, query]);
      if (!same) this.queue.push({ kind: "stroke", ...rows, to: [x1, x2, label, query], gesture });
    }
    return !this.#fault.textContent;
  }
}

/** A number, or a name's position; NaN for neither. @type {(cell: string, names: string[] | null) => number} */
function parse(cell, names) {
  const text = cell.normalize("NFKC").trim().replace("−", "-");
  const number = (names?.[0] === "-1" && SIDES[text.toLowerCase()]) || numberIn(cell);
  const position = names?.findIndex(
    (name) => name.toLowerCase() === text.toLowerCase() || Number(name) === number,
  );
  return position === undefined ? number : position < 0 ? Number.NaN : position;
}
