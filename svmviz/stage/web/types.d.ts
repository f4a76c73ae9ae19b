// The shapes that the stage's files pass to each other. Those that Python sends are in view.d.ts.

type XY = [number, number];
type Tool = "draw" | "brush" | "move" | "erase" | "flip";
type Value = string | number | boolean | number[];
type Values = Record<string, Value>;
/** A typed array: as base64 from Python, and as it is from the follower. */
type Packed = string | ArrayLike<number>;
type KernelFunction = (x1: number, x2: number, z1: number, z2: number) => number;
type RowName = [row: number, x1: number, x2: number];
type Entry = [x1: number, x2: number, label: number, query: number];

/** A change in the queue's log. One that is made on no board has "" for it. */
type Numbered = Change & { id: string; number: number; board: string };
/** Its points are only a stand-in, if `guessed`, until the session has made the real ones. */
type State = Snapshot & { points: Points; guessed?: boolean };
type Guess = State & { past: State[]; future: State[] };

/** What a tab stores. */
interface Kept {
  boards: Record<string, RestoreChange>;
  log: Numbered[];
  bookmarks: Record<string, { fit: string; step: number | null }>;
}

/** What the visitor has to hand at a board, besides its scene. */
interface Desk {
  framing: import("./core/geometry.js").Framing;
  framed: string;
  tool: Tool;
  label: number;
  query: number;
  revealed?: boolean;
  /** The maths has been asked for. */
  detailed?: boolean;
  /** What a slide last took over from the one before. */
  taken?: string;
  attempt?: import("./room/alone.js").Attempt;
}

interface Gesture {
  move?: (pixel: XY, from: XY) => unknown;
  tap?: () => unknown;
}

/** Maximise Σ linear·α − ½ΣΣ ααyyk, with 0 ≤ α ≤ bound. Multiplier v belongs to point rows[v]. */
interface Dual {
  rows: Uint16Array;
  signs: Float64Array;
  linear: Float64Array;
  bounds: Float64Array;
  /** Σα in each class, where that is held too: for ν, and for one class. */
  total?: number;
  /** Each class has a b of its own, so a pair comes from one class. */
  byClass: boolean;
}

interface Preview {
  sample: import("./core/sample.js").Sample;
  kernel: KernelSpec;
  C: number;
  weights: XY;
  /** Of f. */
  tolerance: number;
  values: Values;
  settings: Values;
  machines: {
    duel: XY;
    dual: Dual;
    alpha: Float64Array;
    coef: Float64Array;
    /** Both α and b are divided by this. */
    scale: number;
    b: number;
    f: Float64Array;
  }[];
}

/** f(x) = w·x + b, or Σ coefᵢ·k(xᵢ, x) + b when there is no w. */
interface Model {
  w: XY | null;
  coef: Float64Array | null;
  b: number;
}

type Run = import("./runs/run.js").Run;

interface Frame {
  /** The state shown, or the one that playback is moving towards. */
  step: number;
  position: number;
  model: Model;
  /** f at each point of the sample. */
  f: Float64Array;
  account?: AccountSpec;
}

interface Theme {
  paper: string;
  ink: string;
  muted: string;
  grid: string;
  accent: string;
  reference: string;
  font: string;
  classes: string[];
  markers: TaskView["markers"];
  names: string[];
  dark: boolean;
  grey?: boolean;
}

interface Brush {
  ctx: CanvasRenderingContext2D;
  theme: Theme;
  port: import("./core/geometry.js").Viewport;
  /** From the model's units to the screen. */
  at: (x1: number, x2: number) => XY;
  /** The radius of a point. */
  size: number;
  /** Are the solver's own marks wanted? */
  stepping: boolean;
  hides: import("./layout.js").Layout["hides"];
  /** Where point i is painted, if it belongs at this pixel. */
  glide: (i: number, pixel: XY) => XY;
  /** Would a label at this pixel hide a point? */
  crowded: (place: XY) => boolean;
  /** Only when it paints for a file. */
  picture?: Drawing;
}

interface PictureOptions {
  unshaded?: boolean;
  grey?: boolean;
  white?: boolean;
  pointsOnly?: boolean;
  /** Of the axes. An empty one keeps its own. */
  names?: string[];
}

/** One plot of a picture, with the text that waits until its lines are painted. */
interface Drawing extends PictureOptions {
  labels: { text: string; places: XY[]; colour: string }[];
  axes: string[] | null;
}

/** A picture's context, which repeats a shape in its own way. */
interface Sheet extends CanvasRenderingContext2D {
  stamp: (draw: (ctx: CanvasRenderingContext2D) => void) => (place: XY) => void;
}

interface Series {
  label: string;
  values: ArrayLike<number>;
  tone: "ink" | "accent" | "reference";
}

interface Curve {
  series: Series[];
  log?: boolean;
  top?: number;
  /** Values far above this are squeezed, so that a high start does not flatten the rest. */
  knee?: number;
  /** What the two ends of the horizontal axis are called, when they are not step numbers. */
  ends?: [string, string];
}

interface LegendEntry {
  label: string;
  draw: (ctx: CanvasRenderingContext2D, theme: Theme) => void;
}

type Figure = [label: string, value: string];
