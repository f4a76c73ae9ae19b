/** What both roles keep in the browser. Without storage, it lasts as long as the page. */

import { attempt } from "../queue/storage.js";

/** It is a secret, and `crypto.randomUUID` is missing over plain HTTP. */
export const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) =>
    part.toString(16).padStart(8, "0"),
  ).join("");

/** @type {<T extends object>(name: string, fresh: T) => T} */
export const recalled = (name, fresh) => ({
  ...fresh,
  ...attempt(() => JSON.parse(localStorage[name])),
});

/** Was there room for it? @type {(name: string, value: object) => boolean} */
export const keep = (name, value) =>
  attempt(() => localStorage.setItem(name, JSON.stringify(value))) !== null;
