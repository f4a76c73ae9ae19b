/** Rings and crosses grow fainter where they would pile up into a blot. Each is still drawn. */

const [FEW, MANY] = [400, 1600]; // points, between which the thinning sets in
const [DEEPEST, FAINTEST] = [2.2, 0.15]; // marks over one spot at full strength, and the least opacity

/** From 0 for a small scene to 1 for a large one. @param {number} points */
export const crowdOf = (points) =>
  Math.min(1, Math.max(0, Math.log(points / FEW) / Math.log(MANY / FEW)));

/**
 * The opacity of each mark. Each is shared among the four nearest nodes of a grid, and reads its
 * neighbours back in the same way, so nothing jumps when it moves.
 * @type {(places: XY[], radius: number, points: number) => number[]}
 */
export function opacities(places, radius, points) {
  const [crowd, cell] = [crowdOf(points), 4 * radius];
  if (!crowd) return places.map(() => 1);
  /** @type {(place: XY, visit: (node: number, share: number) => void) => void} */
  const around = ([x, y], visit) => {
    const [column, row] = [Math.floor(x / cell), Math.floor(y / cell)];
    const [right, down] = [x / cell - column, y / cell - row];
    for (let i = 0; i < 2; i++)
      for (let j = 0; j < 2; j++)
        visit(4096 * (column + i) + row + j, (i ? right : 1 - right) * (j ? down : 1 - down));
  };
  /** @type {Map<number, number>} */ const counts = new Map();
  for (const place of places)
    around(place, (node, share) => counts.set(node, (counts.get(node) ?? 0) + share));
  return places.map((place) => {
    let near = 0;
    around(place, (node, share) => {
      near += share * (counts.get(node) ?? 0);
    });
    const depth = (near * Math.PI * radius ** 2) / cell ** 2;
    return Math.max(FAINTEST, Math.min(1, DEEPEST / depth)) ** crowd;
  });
}
