/** Evaluates the tree of a typed formula, as formulas/tree.py lays it out. */

/** @typedef {number | string | Expression[]} Expression */
/** @typedef {(x1: number, x2: number, z1: number, z2: number) => number} OfTwoPoints */

/**
 * The tree is walked once, into closures. No text is ever run as code.
 * @param {Expression} tree
 * @returns {OfTwoPoints}
 */
export function compile(tree) {
  if (typeof tree === "number") return () => tree;
  if (!Array.isArray(tree)) throw new Error(`Not a formula: ${tree}`);
  const leaf = compileLeaf(tree);
  if (leaf) return leaf;
  const [name, first, second] = tree;
  const f = compile(first);
  if (second === undefined) return compileFunction(name, f);
  if (name === "^" && second === 2) return (a, b, c, d) => f(a, b, c, d) ** 2;
  return compileOperator(name, f, compile(second));
}

/**
 * @param {Expression[]} tree
 * @returns {OfTwoPoints | undefined}
 */
function compileLeaf([name, first, second]) {
  switch (name) {
    case "pi":
      return () => Math.PI;
    case "e":
      return () => Math.E;
    case "x":
      return first === 1 ? (x1) => x1 : (_x1, x2) => x2;
    case "z":
      return first === 1 ? (_x1, _x2, z1) => z1 : (_x1, _x2, _z1, z2) => z2;
    case "dist2":
      return (x1, x2, z1, z2) => (x1 - z1) ** 2 + (x2 - z2) ** 2;
    case "dot":
      if (first !== second) return (x1, x2, z1, z2) => x1 * z1 + x2 * z2;
      return first === "x"
        ? (x1, x2) => x1 * x1 + x2 * x2
        : (_x1, _x2, z1, z2) => z1 * z1 + z2 * z2;
  }
}

/**
 * A closure of its own for each case lets the engine inline the operation.
 * @param {Expression} name
 * @param {OfTwoPoints} f
 * @returns {OfTwoPoints}
 */
function compileFunction(name, f) {
  switch (name) {
    case "neg":
      return (a, b, c, d) => -f(a, b, c, d);
    case "exp":
      return (a, b, c, d) => Math.exp(f(a, b, c, d));
    case "sqrt":
      return (a, b, c, d) => Math.sqrt(f(a, b, c, d));
    case "abs":
      return (a, b, c, d) => Math.abs(f(a, b, c, d));
    case "tanh":
      return (a, b, c, d) => Math.tanh(f(a, b, c, d));
    case "sin":
      return (a, b, c, d) => Math.sin(f(a, b, c, d));
    case "cos":
      return (a, b, c, d) => Math.cos(f(a, b, c, d));
  }
  throw new Error(`Unknown function: ${name}`);
}

/**
 * @param {Expression} name
 * @param {OfTwoPoints} f
 * @param {OfTwoPoints} g
 * @returns {OfTwoPoints}
 */
function compileOperator(name, f, g) {
  switch (name) {
    case "+":
      return (a, b, c, d) => f(a, b, c, d) + g(a, b, c, d);
    case "-":
      return (a, b, c, d) => f(a, b, c, d) - g(a, b, c, d);
    case "*":
      return (a, b, c, d) => f(a, b, c, d) * g(a, b, c, d);
    case "/":
      return (a, b, c, d) => f(a, b, c, d) / g(a, b, c, d);
    case "^":
      return (a, b, c, d) => powerAsInNumPy(f(a, b, c, d), g(a, b, c, d));
    case "min":
      return (a, b, c, d) => Math.min(f(a, b, c, d), g(a, b, c, d));
    case "max":
      return (a, b, c, d) => Math.max(f(a, b, c, d), g(a, b, c, d));
  }
  throw new Error(`Unknown operator: ${name}`);
}

/**
 * JavaScript makes 1 ** NaN and (±1) ** Infinity NaN, where NumPy makes them 1.
 * @param {number} base
 * @param {number} exponent
 */
function powerAsInNumPy(base, exponent) {
  return base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : base ** exponent;
}
