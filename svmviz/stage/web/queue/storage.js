/** Where the browser keeps work: a tab's boards in sessionStorage, and the decks in IndexedDB. */

import { Queue } from "./queue.js";
import { isBulky } from "./scene.js";
import { newName } from "./shelf.js";

const KEY = "svmviz";
const REST = 1000; // milliseconds without news, after which the boards are stored

/** The queue of a browser's tab, which a reload does not empty. */
export function queueOfThisTab() {
  const queue = new Queue(attempt(() => upgraded(JSON.parse(sessionStorage[KEY]))));
  const store = (/** @type {boolean} */ history) => {
    sessionStorage.setItem(KEY, JSON.stringify(queue.kept(history)));
    return true;
  };
  // A table or a text that finds no room need not take the other pages' drawings with it.
  const storeTheRest = () => {
    const { boards, log, bookmarks } = queue.kept(false);
    const light = Object.entries(boards).filter(
      ([board, { now }]) =>
        !Object.values(now.settings).some(isBulky) && !log.some((one) => one.board === board),
    );
    const rest = { boards: Object.fromEntries(light), log: [], bookmarks };
    sessionStorage.setItem(KEY, JSON.stringify(rest));
    return true;
  };
  const keep = () => {
    const unkept = !(attempt(() => store(true)) ?? attempt(() => store(false)));
    // An older copy would come back at the next reload, as if it were the latest.
    if (unkept && !attempt(storeTheRest)) attempt(() => sessionStorage.removeItem(KEY));
    if (unkept === queue.unkept) return;
    queue.unkept = unkept;
    queue.tell();
  };
  let timer = 0;
  queue.listeners.add(() => {
    clearTimeout(timer);
    timer = setTimeout(keep, REST);
  });
  keepShelf(queue);
  addEventListener("pagehide", keep);
  addEventListener("pagehide", () => queue.shelf.rescue(queue.edits));
  document.addEventListener("visibilitychange", keep);
  return queue;
}

/** A frame in another site may be denied storage, and storage may be full. @type {<T>(use: () => T) => T | null} */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * A tab may outlast a release. In 4578e99 a state had no id, and the history stood apart.
 * @type {(kept: Kept | {boards: Record<string, {at: string, scene: Scene}>, log: Numbered[], known: [string, State][]}) => Kept}
 */
export function upgraded(kept) {
  if (!("known" in kept)) return kept;
  const known = new Map(kept.known);
  const boards = Object.entries(kept.boards).map(([name, { at, scene }]) => {
    const [board, basis = ""] = name.split("@");
    /** @type {Record<string, Points>} */ const drawings = {};
    const snapshot = (/** @type {State} */ { version, origin, settings, points }) => {
      drawings[version] = points;
      return { id: version, version, origin, settings, step: null, gesture: "", basis };
    };
    const [past, future] = [scene.past, scene.future].map((versions) =>
      versions.flatMap((version) => known.get(version) ?? []).map(snapshot),
    );
    return [board, { kind: "restore", at, now: snapshot(scene), past, future, drawings }];
  });
  const log = kept.log
    .filter(({ board }) => board)
    .map((change) => ({ ...change, id: newName(), board: change.board.split("@")[0] }));
  return { boards: Object.fromEntries(boards), log, bookmarks: {} };
}

/** IndexedDB holds a deck of the largest size, and is shared between tabs. @param {Queue} queue */
function keepShelf(queue) {
  const { shelf } = queue;
  /** @type {IDBDatabase} */ let database;
  const connect = async () => {
    const opening = indexedDB.open(KEY);
    opening.onupgradeneeded = () => opening.result.createObjectStore("decks");
    database = await answer(opening);
  };
  /** @type {(kept: KeptShelf) => Promise<unknown>} */
  const write = (kept) =>
    new Promise((resolve, reject) => {
      const writing = database.transaction("decks", "readwrite");
      writing.objectStore("decks").put(kept, 1);
      [writing.oncomplete, writing.onabort] = [resolve, reject];
      writing.commit();
    });
  const report = (/** @type {typeof shelf.storage} */ storage) => {
    shelf.storage = storage;
    queue.tell();
  };
  const load = async () => {
    await connect();
    shelf.kept = (await answer(database.transaction("decks").objectStore("decks").get(1))) ?? null;
    const tabs = new BroadcastChannel("svmviz-decks");
    tabs.onmessage = ({ data: { parent, ...kept } }) => shelf.replace(kept, parent);
    shelf.save = async (kept, parent) => {
      shelf.storage = "saving";
      tabs.postMessage({ ...kept, parent });
      // iOS closes the database while a page is in the background.
      const again = () => connect().then(() => write(shelf.kept ?? kept));
      const stored = write(kept).catch(again);
      report(
        await stored.then(
          () => "saved",
          () => "refused",
        ),
      );
    };
  };
  shelf.loaded = load().catch(() => report("refused"));
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
