// Numbers as the stage writes them, for tests/models/test_numbers.py.

import { readFileSync } from "node:fs";
import { num, percent, vector } from "../../svmviz/stage/web/core/text.js";

const written = JSON.parse(readFileSync(0, "utf8")).map((value) => [
  ...[2, 3, 5].map((digits) => num(value, digits)),
  vector([value, 1]),
  percent(Math.abs(value) % 1),
]);
console.log(JSON.stringify(written));
