// Written by `make types` from the view's and the changes' types. Do not edit.
type Change = SetChange | StrokeChange | AddChange | ClearChange | ExampleChange | RestartChange | UndoChange | RedoChange | SubmitChange | RestoreChange | OpenDeckChange | ImportDeckChange | BorrowChange | AddSlideChange | SaveSceneChange | RetitleChange | WriteChange | SetAskChange | ShowControlsChange | ShowPartsChange | ShowTableChange | MoveChange | CopyChange | DeleteChange | UndeleteChange | DiscardUnreadChange | ShelveChange | GoChange | AskChange | FetchChange;
type BoardChange = SetChange | StrokeChange | AddChange | ClearChange | ExampleChange | RestartChange | UndoChange | RedoChange | SubmitChange | RestoreChange;
type Edit = OpenDeckChange | ImportDeckChange | BorrowChange | AddSlideChange | SaveSceneChange | RetitleChange | WriteChange | SetAskChange | ShowControlsChange | ShowPartsChange | ShowTableChange | MoveChange | CopyChange | DeleteChange | UndeleteChange | DiscardUnreadChange;
interface Points { x1: Array<number>; x2: Array<number>; label: Array<number>; features: Array<string>; classes: Array<string>; standardise: boolean; query?: Array<number>; queries?: Array<string>; split?: Array<number>; recipe?: Record<string, Value> | null }
interface KernelSpec { name: string; gamma: number; degree: number; coef0: number; params: Record<string, number>; tree?: unknown }
interface AccountSpec { w: Array<number> | null; figures: Record<string, number> }
interface RunSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean }
interface StillSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; w: Array<number> | null; coef: Packed; b: number; margins: boolean }
interface BoxesSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; boxes: Array<Array<number>>; f: Packed }
interface PerceptronSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; rule: string; rate: number; point: Packed; path: Packed; mistakes: Packed; bound: number | null; hasB: boolean }
interface SMOSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; valid: boolean; C: number | null; epsilon: number; tolerance: number; rows: Packed; signs: Packed; start: Packed; pair: Packed; movedTo: Packed; slope: Packed; curvature: Packed; b: Packed; violation: Packed; dual: Packed; primal: Packed; f: Packed; bRange: [number, number] | null; weights: [number, number]; scale: Packed; nu?: number; platt?: [number, number]; missed?: Array<number>; undecided?: number; ridge?: StillSpec }
interface MarginSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; valid: boolean; C: number | null; epsilon: number; tolerance: number; rows: Packed; signs: Packed; start: Packed; pair: Packed; movedTo: Packed; slope: Packed; curvature: Packed; b: Packed; violation: Packed; dual: Packed; primal: Packed; f: Packed; bRange: [number, number] | null; weights: [number, number]; scale: Packed; nu?: number; platt?: [number, number]; missed?: Array<number>; undecided?: number; ridge?: StillSpec; width: number; kept: Packed; heights: Packed; tips: Array<string>; columns: Array<string>; ink?: Packed }
interface SGDSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; lossName: string; adam: boolean; path: Packed; batch: Packed; rate: Packed; shrink: Packed; pull: Packed; centre: Array<number>; penalty: Packed; loss: Packed; lowest: number | null; optimum: SMOSpec | StillSpec | null }
interface StreetSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; valid: boolean; C: number | null; epsilon: number; tolerance: number; rows: Packed; signs: Packed; start: Packed; pair: Packed; movedTo: Packed; slope: Packed; curvature: Packed; b: Packed; violation: Packed; dual: Packed; primal: Packed; f: Packed; bRange: [number, number] | null; weights: [number, number]; scale: Packed; nu?: number; platt?: [number, number]; missed?: Array<number>; undecided?: number; ridge?: StillSpec; handles: Array<number>; separable: boolean | null }
interface LiftSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; lift: string; axes: Array<string>; formula: string; separable: boolean | null; w: Array<number>; b: number }
interface SweepSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; valid: boolean; tolerance: number; values: Array<number>; coef: Packed; b: Packed; unfinished: Array<number>; errors: Array<Array<number>> }
interface VotesSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; machines: Array<StillSpec> }
interface LineSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; path: Packed }
interface RankingSpec { kind: string; headline: string; status: string; steps: number; title?: string; kernel?: KernelSpec; classes?: [number, number]; points?: Points; byHand?: number; asking?: boolean; rest?: number; account?: AccountSpec; noise?: number; flat?: boolean; path: Packed; objective: Packed; pairs: number; ordered: Array<number>; violated: Array<number> }
interface Given { label: string; text: string }
interface Blank { name: string; label: string; tolerance: number }
interface Slider { rows: Array<number>; alpha: Array<number>; signs: Array<number>; bounds: Array<number | null>; slope: number; eta: number; low: number; high: number; dual: number }
interface Question { prompt: string; pick: number | null; given: Array<Given>; fields: Array<Blank>; tolerance: string; slider?: Slider; batch?: Array<number> }
interface Practice { problem: string; asked: string; setting: string; moves: Array<number>; moveSize: number; solverSteps: number; question: Question | null; hasLine: boolean; hasAlpha: boolean }
interface Reply { id: string; said: Array<string>; right?: boolean; picked?: Array<number>; question?: Question; drawn?: StillSpec; faults?: Array<number>; file?: [string, string] }
interface Precision { tol: number; tie: number; widestTie: number; flat: number }
interface Snapshot { id: string; version: string; origin: string; settings: Record<string, Value>; step: number | null; gesture: string; basis: string }
interface Markup { tag: string; attributes: Record<string, string>; children: Array<Markup | string> }
interface KeptShelf { version: string; draft: KeptDeck; deleted: Array<Array<[number, KeptSlide]>>; opened: Record<string, KeptDeck>; scenes: Record<string, string>; earlier?: Array<string>; unread?: Array<Unread>; aside?: Array<Record<string, string> | null> }
interface Marked { id: string; mark: Mark | null; refusal: string }
interface Prompt { kind: "line" | "pick" | "draw" | "number" | "choice"; words: Array<Markup | string>; choices: Array<Array<Markup | string>>; plane: Plane | null; mostDrawn: number }
interface TargetUnits { exact: string; unit: number; ends: [number, number] }
interface Control { name: string; key: string; widget: "toggle" | "choice" | "slider" | "number" | "text" | "none"; section: "model" | "more" | "data" | "recipe" | "none"; label: string; plainLabel: string; help: string; default: Value; needs: Record<string, Array<Value>>; lasts: string; refits: boolean; options?: Array<[Value, string]>; implies?: Record<string, Record<string, Value>>; stops?: Array<number>; whole?: boolean; logarithmic?: boolean; scaled?: boolean; inTargetUnits?: TargetUnits; longest?: number }
interface Action { label: string; change?: Change; help?: string; describes?: string; section?: "first" | "more"; plays?: boolean }
interface Notice { text: string; actions: Array<Action> }
interface TaskView { markers: "plain" | "classes" | "grades"; signed: boolean; hasTarget: boolean; features: [string, string]; translations: Array<[string, string]>; names: Array<string>; pens: Array<[number, string, string]>; tooFew: string }
interface Scaler { mean: [number, number]; scale: [number, number] }
interface Scene { id: string; version: string; origin: string; settings: Record<string, Value>; step: number | null; gesture: string; basis: string; points: Points; past: Array<string>; future: Array<string> }
interface Unseen { states: Array<Snapshot>; drawings: Record<string, Points> }
interface Follow { form: "classes" | "tube" | "nu" | "one_class"; kind: string; own?: KernelSpec | null; fixed?: Record<string, Value>; aliases?: Record<string, string> }
interface FollowView { form: "classes" | "tube" | "nu" | "one_class"; kind: string; own?: KernelSpec | null; fixed?: Record<string, Value>; aliases?: Record<string, string>; precision: Precision }
interface Listed { title: string; lessons: Array<[string, string]> }
interface Card { title: string; question: Array<Markup | string>; task: Array<Markup | string>; answer: Array<Markup | string>; decks: Array<Listed>; controls: Array<string>; more: boolean; shows: Array<string>; hides: Array<string>; keeps: Array<string>; arrivals: Array<number>; table: boolean; reveals: Record<string, Value>; conceals: Record<string, Value>; prompt: Prompt | null; hasQuestion: boolean; kinds: Array<"line" | "pick" | "draw" | "number" | "choice">; marked: Marked | null; playground: string; missing: boolean }
interface Authoring { lendable: Array<Listed>; longestText: number; turn: boolean | null; parts: Array<[string, string]>; asks: Array<[string, string, boolean]>; askNote: string }
interface Handout { id: string; link: string; code: string; notes: Array<string>; files: Array<[string, string]>; content: string }
interface Fit { name: string; settings: Record<string, Value>; scaler: Scaler | null; heldOut: Packed; hidden: Packed; runs: Array<RunSpec>; status: string; notice: Notice | null; step: number | null; note: string; faults: Record<string, string>; judged: boolean; practice: Practice | null; points?: Points }
interface View { session: string; acknowledged: number; serial: number; at: string; board: string; boards: Array<string>; linked: boolean; bulk: string; scene: Scene; history: Unseen; task: TaskView; controls: Array<Control>; actions: Array<Action>; tools: "all" | "move" | "none"; follow: FollowView | null; fit: Fit; card: Card | null; authoring: Authoring | null; shelf: KeptShelf | string | null; handouts: Array<Handout>; reply: Reply | null; problem: string; badLink: string; language: string; messages: Record<string, string>; asks: Array<string>; presenting: boolean }
interface Verdict { outcome: "differs" | "none" | "another" | "agrees"; brief: string; text: string; rows: Record<string, Record<string, string>> }
interface GridMap { caption: string; C: Array<number>; gamma: Array<number>; accuracy: Array<Array<number>>; unfinished: Array<Array<boolean>>; best: Record<string, Value> }
interface Afterword { fit: string; verdict: Verdict | null; overlay: RunSpec | null; map: GridMap | null }
interface Plane { points: Points; scale: [number, number] | null; markers: "plain" | "classes" | "grades"; names: Array<string>; hasTarget: boolean }
interface Solution { right: Array<number>; tolerance: number; street: Array<number>; text: string }
interface Mark { isRight: boolean | null; text: string; solution: Solution }
interface Tally { total: number; votes: Array<number>; spread: Array<number>; drawn: Array<Array<number>>; best: Array<number>; text: string }
interface Given { round: string; serial: number; value: Array<number> | string; name: string; receipt: string }
interface Seat { heard: number; status: "outside" | "inside" | "interrupted"; problem: string; code: string; round: string; isRepeat: boolean; phase: "open" | "closed" | "revealed"; prompt: Prompt | null; label: number; wantsName: boolean; kept: Given | null; refusal: string; mark: Mark | null; explanation: Array<Markup | string> }
interface RoundView { id: string; at: string; phase: "open" | "closed" | "revealed" }
interface Results { prompt: Prompt; tallies: Array<Tally>; solution: Solution | null }
interface Invitation { address: string; picture: string; note: string }
interface RoomView { heard: number; status: "open" | "lost" | "gone" | "interrupted"; problem: string; code: string; invitation: Invitation | null; joined: number; answers: number; wantsNames: boolean; rounds: Array<RoundView>; showing: string; results: Results | null; backup: Record<string, Record<string, string>> | null; held: string; csv: string }
interface SetChange { kind: "set"; at?: string; id?: string; gesture?: string; values: Record<string, Value> }
interface StrokeChange { kind: "stroke"; at?: string; id?: string; gesture?: string; to?: [number, number, number, number] | null; rows?: Array<[number, number, number]> | null }
interface AddChange { kind: "add"; at?: string; id?: string; gesture?: string; points: Array<[number, number, number]> }
interface ClearChange { kind: "clear"; at?: string; id?: string; gesture?: string }
interface ExampleChange { kind: "example"; at?: string; id?: string; gesture?: string; recipe?: Record<string, Value> | null }
interface RestartChange { kind: "restart"; at?: string; id?: string; gesture?: string }
interface UndoChange { kind: "undo"; at?: string; id?: string; gesture?: string }
interface RedoChange { kind: "redo"; at?: string; id?: string; gesture?: string }
interface SubmitChange { kind: "submit"; at?: string; id?: string; gesture?: string; what: "pick" | "step" | "check" | "exercise" | "sheet" | "solution" | "answer"; steps?: number; picked?: Array<number>; typed?: Record<string, string>; seed?: number; given?: Array<number> | string }
interface RestoreChange { kind: "restore"; at?: string; id?: string; gesture?: string; now: Snapshot; past: Array<Snapshot>; future: Array<Snapshot>; drawings: Record<string, Points> }
interface OpenDeckChange { kind: "open_deck"; at?: string; id?: string; gesture?: string; file: string; content: string; start?: number }
interface ImportDeckChange { kind: "import_deck"; at?: string; id?: string; gesture?: string; file: string; content: string; name: string; start?: number }
interface BorrowChange { kind: "borrow"; at?: string; id?: string; gesture?: string; lessons: Array<string>; name: string }
interface AddSlideChange { kind: "add_slide"; at?: string; id?: string; gesture?: string; name: string; step?: number | null }
interface SaveSceneChange { kind: "save_scene"; at?: string; id?: string; gesture?: string; step?: number | null; values?: Record<string, Value> }
interface RetitleChange { kind: "retitle"; at?: string; id?: string; gesture?: string; language: string; text: string }
interface WriteChange { kind: "write"; at?: string; id?: string; gesture?: string; slide: string; language: string; part: string; text: string }
interface SetAskChange { kind: "set_ask"; at?: string; id?: string; gesture?: string; slide: string; ask: AskForm }
interface ShowControlsChange { kind: "show_controls"; at?: string; id?: string; gesture?: string; slide: string; controls: Array<string> | null }
interface ShowPartsChange { kind: "show_parts"; at?: string; id?: string; gesture?: string; slide: string; shows: Array<string> | null }
interface ShowTableChange { kind: "show_table"; at?: string; id?: string; gesture?: string; slide: string; table: boolean }
interface MoveChange { kind: "move"; at?: string; id?: string; gesture?: string; slide: string; position: number }
interface CopyChange { kind: "copy"; at?: string; id?: string; gesture?: string; slide: string; name: string }
interface DeleteChange { kind: "delete"; at?: string; id?: string; gesture?: string; slides: Array<string> }
interface UndeleteChange { kind: "undelete"; at?: string; id?: string; gesture?: string }
interface DiscardUnreadChange { kind: "discard_unread"; at?: string; id?: string; gesture?: string }
interface ShelveChange { kind: "shelve"; at?: string; id?: string; gesture?: string; kept: unknown }
interface GoChange { kind: "go"; at?: string; id?: string; gesture?: string; to: string; carrying?: boolean; step?: number | null; values?: Record<string, Value> }
interface AskChange { kind: "ask"; at?: string; id?: string; gesture?: string; what: "upload" | "present" | "map" }
interface FetchChange { kind: "fetch"; at?: string; id?: string; gesture?: string; what: "scene" | "deck"; step?: number | null; file?: string }
interface KeptDeck { title: Record<string, string>; slides: Array<KeptSlide> }
interface KeptSlide { name: string; texts: Record<string, Record<string, string>>; scene: string; controls: Array<string> | null; table: boolean; reveals: Record<string, Value>; shows?: Array<string> | null; hides?: Array<string>; keeps?: Array<string>; ask?: AskForm }
interface Unread { content: string; cause: string }
interface AskForm { kind: string; choices: Record<string, Array<string>>; right: number; number: string; tolerance: string }
