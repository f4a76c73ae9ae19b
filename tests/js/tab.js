// A browser tab's queue, driven line by line from tests/session/test_interleaving.py.

import { createInterface } from "node:readline";
import { Queue } from "../../svmviz/stage/web/queue/queue.js";

globalThis.setTimeout = () => 1; // the test decides when a pause or a silence has lasted long enough
let queue = new Queue();
for await (const line of createInterface(process.stdin)) {
  const [order, ...given] = JSON.parse(line);
  const sent = [];
  if (order === "reload")
    queue = new Queue(given[0] ? null : JSON.parse(JSON.stringify(queue.kept())));
  if (order === "reload") queue.shelf.kept = given[1] ?? null;
  queue.send = (message) => sent.push(message);
  if (order !== "reload") queue[order](...given);
  console.log(
    JSON.stringify({
      sent,
      scene: queue.scene,
      shelf: { ...queue.shelf.kept, scenes: undefined },
      problem: queue.view?.problem,
      at: queue.view?.at,
      behind: queue.view && queue.behind,
    }),
  );
}
