import assert from "node:assert/strict";
import { test } from "node:test";
import { Shelf } from "../../svmviz/stage/web/queue/shelf.js";

const kept = (version) => ({ version, draft: { slides: [] }, opened: {}, deleted: [], scenes: {} });

function tab() {
  const [redone, sent] = [[], []];
  const shelf = new Shelf((_kept, overtaken) => redone.push(...overtaken));
  shelf.kept = kept("0");
  shelf.save = (...message) => sent.push(message);
  return { shelf, redone, sent };
}

test("of two tabs that change one version at once, one makes its edit again on the other's", () => {
  const [a, b] = [tab(), tab()];
  a.shelf.adopt(kept("a"), ["rename"]);
  b.shelf.adopt(kept("b"), ["add"]);
  a.shelf.replace(...b.sent[0]);
  b.shelf.replace(...a.sent[0]);
  assert.deepEqual([a.shelf.kept.version, b.shelf.kept.version], ["b", "b"]);
  assert.deepEqual([a.redone, b.redone], [["rename"], []]);
});

test("a change that follows another's is taken as it is", () => {
  const [a, b] = [tab(), tab()];
  b.shelf.adopt(kept("b"), ["add"]);
  a.shelf.replace(...b.sent[0]);
  a.shelf.adopt(kept("a"), ["rename"]);
  b.shelf.replace(...a.sent[0]);
  assert.deepEqual([b.shelf.kept.version, a.redone, b.redone], ["a", [], []]);
});
