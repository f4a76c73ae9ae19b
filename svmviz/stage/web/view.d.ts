// Written by `make types` from svmviz/stage/view.py and specs.py. Do not edit.
interface Points { x1: Array<number>; x2: Array<number>; label: Array<number>; features: Array<string>; classes: Array<string>; standardise: boolean; query?: Array<number>; queries?: Array<string>; recipe?: Record<string, Value> | null }
interface KernelSpec { name: string; gamma: number; degree: number; coef0: number }
interface RunSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number }
interface StillSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; w: Array<number> | null; coef: Packed; b: number; margins: boolean }
interface BoxesSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; boxes: Array<Array<number>>; f: Packed }
interface PerceptronSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; rule: string; rate: number; point: Packed; path: Packed; mistakes: Packed; bound: number | null }
interface SMOSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; valid: boolean; C: number | null; epsilon: number; rows: Packed; signs: Packed; start: Packed; pair: Packed; movedTo: Packed; slope: Packed; curvature: Packed; b: Packed; violation: Packed; dual: Packed; primal: Packed; f: Packed; bRange: [number, number] | null }
interface SGDSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; adam: boolean; path: Packed; batch: Packed; rate: Packed; shrink: Packed; pull: Packed; centre: Array<number>; penalty: Packed; loss: Packed; lowest: number | null; optimum: SMOSpec | null }
interface StreetSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; valid: boolean; C: number | null; epsilon: number; rows: Packed; signs: Packed; start: Packed; pair: Packed; movedTo: Packed; slope: Packed; curvature: Packed; b: Packed; violation: Packed; dual: Packed; primal: Packed; f: Packed; bRange: [number, number] | null; handles: Array<number> }
interface LiftSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; lift: string; axes: Array<string>; formula: string; w: Array<number>; b: number }
interface SweepSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; values: Array<number>; coef: Packed; b: Packed; unfinished: Array<number>; errors: Array<Array<number>> }
interface VotesSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; machines: Array<StillSpec> }
interface LineSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; path: Packed }
interface RankingSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; rest?: number; path: Packed; objective: Packed; pairs: number; ordered: Array<number>; violated: Array<number> }
interface Practice { active: boolean }
interface Reply { text: string }
interface Markup { tag: string; attributes: Record<string, string>; children: Array<Markup | string> }
interface KeptDeck { title: Record<string, string>; slides: Array<KeptSlide> }
interface KeptShelf { version: string; draft: KeptDeck; deleted: Array<Array<[number, KeptSlide]>>; opened: Record<string, KeptDeck>; scenes: Record<string, string> }
interface KeptSlide { name: string; texts: Record<string, Record<string, string>>; scene: string; controls: Array<string> | null; table: boolean; reveals: Record<string, Value> }
interface Control { name: string; key: string; widget: "toggle" | "choice" | "slider" | "number" | "text" | "none"; section: "model" | "more" | "data" | "recipe" | "none"; label: string; help: string; default: Value; needs: Record<string, Array<Value>>; lasts: string; refits: boolean; options?: Array<[Value, string]>; implies?: Record<string, Record<string, Value>>; stops?: Array<number>; whole?: boolean; logarithmic?: boolean; inTargetUnits?: boolean; longest?: number }
interface Action { label: string; changes: Array<Record<string, unknown>>; help?: string; describes?: string }
interface Notice { text: string; actions: Array<Action> }
interface TaskView { markers: "plain" | "classes" | "grades"; signed: boolean; hasTarget: boolean; features: [string, string]; names: Array<string>; pens: Array<[number, string, string]>; tooFew: string }
interface Scaler { mean: [number, number]; scale: [number, number] }
interface Scene { points: Points; settings: Record<string, Value>; version: string; origin: string; past: Array<string>; future: Array<string> }
interface Follow { form: "classes" | "tube"; kind: string; fixed?: Record<string, Value>; aliases?: Record<string, string> }
interface Listed { title: string; lessons: Array<[string, string]> }
interface Card { question: Array<Markup | string>; task: Array<Markup | string>; answer: Array<Markup | string>; decks: Array<Listed>; controls: Array<string> | null; table: boolean; reveals: Record<string, Value>; conceals: Record<string, Value>; missing: boolean }
interface Authoring { lendable: Array<Listed>; longestText: number; turn: boolean | null }
interface Handout { id: string; link: string; code: string; notes: Array<string>; files: Array<[string, string]>; content: string }
interface Fit { name: string; settings: Record<string, Value>; scaler: Scaler | null; heldOut: Packed; hidden: Packed; runs: Array<RunSpec>; status: string; notice: Notice | null; step: number | null; note: string; practice: Practice | null }
interface View { session: string; acknowledged: number; serial: number; at: string; board: string; linked: boolean; bulk: string; scene: Scene; task: TaskView; controls: Array<Control>; actions: Array<Action>; tools: "all" | "move" | "none"; follow: Follow | null; fit: Fit; card: Card | null; authoring: Authoring | null; shelf: KeptShelf | null; handouts: Array<Handout>; reply: Reply | null; problem: string; language: string; messages: Record<string, string>; asks: Array<string>; presenting: boolean; marked: number | null }
interface Verdict { agrees: boolean; brief: string; text: string; rows: Record<string, Record<string, string>> }
interface GridMap { caption: string; C: Array<number>; gamma: Array<number>; accuracy: Array<Array<number>>; unfinished: Array<Array<boolean>>; best: Record<string, Value> }
interface Afterword { fit: string; verdict: Verdict | null; overlay: RunSpec | null; map: GridMap | null }
