// The page's own types. Only the checker reads this file.

type Attributes = Record<string, any>;
type View = { tag: string; attributes: Attributes; children: (View | string)[] };
type Child = View | string | number | boolean | null | undefined | Child[];

// The state

type Shape = {
  title: string;
  game: string;
  sequence: boolean;
  /** The model that makes Wordle's rules this game, if one does. */
  model: string;
  boards: number;
  length: number;
  limit: number;
  alphabet: string;
  /** The alphabet's capitals, if they are not the usual ones. */
  capitals?: string;
  /** Whether it is the player's own word list. */
  own?: boolean;
  grid: boolean;
  /** Whether a host with no answer colours the rows. */
  adversary: boolean;
  /** Whether it has a hard mode. */
  modes: boolean;
  reviewable: boolean;
};
type Kind = Shape & {
  keypad: string[][];
  upper: Map<string, string>;
  terms: { letter: string; word: string };
  direction: string;
};
/** `cells` has the colours on each board, or "" where they are not known. The engine colours a `hosted` row. */
type Played = { word: string; cells: string[] };
type Row = Played & { hosted: boolean };
type Entry = {
  word: string;
  /** By slot, the colours that the player gave; "" for a tile that was left alone. */
  marks: Record<string, string[]>;
  /** Colours as they were typed, which lie over `marks`, and whether the palette was the high-contrast one. */
  keys: string;
  contrast: boolean;
  touched: boolean;
  /** Whether a tap offers every colour, possible or not. */
  free: boolean;
  /** Whether the player has been asked about untouched boards. */
  asked: boolean;
  /** The square that Squardle's palette colours, or -1 for the first blank one. */
  cursor: number;
  /** The colours before each tap, for Undo. */
  before: Pick<Entry, "marks" | "keys" | "touched">[];
};
type Place = { row: number; column: number };
type Snapshot = {
  rows: Row[];
  draft: Entry;
  /** The day on which the game was begun, and the puzzle's date if the player chose one. */
  day: string;
  date: string;
  answers: string;
  /** After an unsure reading of a picture, the tiles to check. */
  doubts: Place[] | null;
};
type Game = Snapshot & {
  id: string;
  past: Snapshot[];
  /** The played row that is open, or -1, and its unfinished change. */
  open: number;
  edit: Entry;
  owing: Entry;
  /** The day of the last move. */
  played: string;
  /** The level of hint that was asked for on this turn. */
  hint: number;
  model: string;
  strategy: string;
  mode: string;
  hinting: boolean;
};
type Slot = { row: number; board: number; key: string; word: string; given: string[] };
/** It is given a letter, "Enter", "Backspace", "Escape" or "Undo". */
type Press = (key: string) => void;
type Guessing = {
  kind: Kind;
  rows: Played[];
  typed: string;
  onType: (text: string) => void;
  onEnter: (word: string) => void;
  onUndo?: () => void;
  bar?: Child;
  toast?: Child;
  panel?: Child;
  height?: number;
  done?: boolean;
  /** Why the typed word was not taken. */
  fault?: Refusal;
  onFault: (fault: Refusal) => void;
};
type Outcome = { game: Game; refusal?: string; board?: number };

// Requests and views

type Progress = { stage: string; done: number; total: number | null };
type Refusal = { message: string; code?: string; values?: Record<string, any> };
type Asked<R> = {
  reply?: R;
  error?: Refusal;
  progress?: Progress;
  pending: boolean;
  slow: boolean;
  /** Whether its error has been on show. */
  seen?: boolean;
  milliseconds: number;
  done?: Promise<void>;
  cancel: () => void;
  retry?: () => void;
};
type Fields = Record<string, any>;
/** Everything that one drawing of Help is made from. */
type Turn = {
  game: Game;
  kind: Kind;
  entry: Entry;
  slots: Slot[];
  /** Whether the slots' words are whole, so that they take colours. */
  colouring: boolean;
  possible: Api.Linked[][];
  /** Whether the possible colours are on their way. */
  busy: boolean;
  over: boolean;
  query: Fields;
  position?: Asked<Api.Replies["position"]>;
  search?: Asked<Api.Advice>;
  further?: Asked<Api.Advice>;
  /** The search's reply, or else a quick preview. */
  advice?: Api.Advice;
  best?: Api.Suggestion;
  error?: Refusal;
};
type Column<R> = {
  title: string;
  value: (row: R) => any;
  show?: (value: any, row: R) => Child;
  text?: boolean;
  help?: string;
};
