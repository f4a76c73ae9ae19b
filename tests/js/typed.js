import { readFileSync } from "node:fs";
import { numberIn, rowsIn } from "../../svmviz/stage/web/panels/typed.js";

const { cells, pastes } = JSON.parse(readFileSync(0, "utf8"));
const rows = pastes.map((text) => rowsIn(text).map((row) => row.map(numberIn)));
console.log(JSON.stringify({ numbers: cells.map(numberIn), rows }));
