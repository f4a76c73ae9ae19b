import { readFileSync } from "node:fs";
import { numberIn, rowsIn } from "../../svmviz/stage/web/panels/typed.js";

const { cells, pastes, onALine } = JSON.parse(readFileSync(0, "utf8"));
const rows = pastes.map((text) => rowsIn(text, onALine).map((row) => row.map(numberIn)));
console.log(JSON.stringify({ numbers: cells.map(numberIn), rows }));
