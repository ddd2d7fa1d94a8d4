// Replies: the fields that the page reads. The routes' OpenAPI description has them all.

type Note = { code: string; text: string; values: Fields };
type Noted = { note_data: Note[] };
type Setting = Noted & { model: Fields; rules: { game: string; mode: string; max_guesses: number; sequence: boolean } };
type Word = { word: string; offensive?: boolean };
type Candidate = Word & { probability: number; last_used?: string | null; plausible?: boolean };
type Board = { remaining: number; plausible?: number; solved: boolean; candidates: Candidate[] };
type Suggestion = Word & Fields;
type Linked = { places: number[]; patterns: string[][] };
type Advice = Setting & {
  boards: Board[];
  suggestions: Suggestion[];
  possible_suggestions: Suggestion[];
  familiar_suggestions?: Suggestion[];
  finish?: string[] | null;
} & { source: string; coverage: number; nodes: number; board_count?: number; board_count_exact?: boolean };
type Position = Setting & { rows: string[]; remaining: number[]; won: boolean; over: boolean } & {
  grid?: { letter: string | null; state: string }[][];
  guesses_left?: number;
};
type Share = {
  title: string;
  day: string | null;
  turns: (number | null)[];
  colours: string[][];
  words: string[];
  guess_count: number | null;
};
type ReviewedRow = Fields & {
  word: string;
  feedback: string;
  words_before: number[];
  words_after: number[];
  left?: Candidate[][];
};
type Review = Setting &
  Fields & {
    rows: ReviewedRow[];
    par?: { shares: number[] } | null;
    solver: { guesses: string[]; feedback: string[]; won: boolean; offensive: string[] } | null;
  };
type SavedGame = Fields & { guesses: string[]; feedback: string[] };
type Lesson = {
  text: string;
  example: { date: string; text: string; rows: { word: string; feedback: string }[] } | null;
};
type League = Noted & {
  players: Fields[];
  head_to_head: Fields[];
  days: (Fields & { results: (Fields & { colours: string[] })[] })[];
};
type Branch = { guess: string; words: number; wins: boolean; replies: Record<string, Branch> };
type Replies = {
  status: { version: string; models: string[]; strategies: string[]; can?: string[] };
  config: { opener: string | null; mode: string; hint: number };
  position: Position;
  advice: Advice;
  colours: { boards: Linked[][] };
  candidates: Board;
  buckets: { buckets: { feedback: string; probability: number; words: Word[] }[] };
  hint: Setting & { hint: { level: number; lines: string[] } };
  shares: Noted & { shares: Share[] };
  review: Review;
  export: { files: { name: string; text: string }[] };
  sheet: Fields & { rows: Fields[]; lines: string[] };
  games: { games: SavedGame[] };
  trend: Fields & { games: Fields[]; distribution: Record<string, number>; other_games: string[] };
  lessons: Noted & { games: number; sections: { title: string; lessons: Lesson[] }[] };
  group: League;
  history: Fields & { gaps: { from: string; to: string }[] };
  model: Noted & { model: Fields; settings: Fields[]; mix: { date: string; shares: Record<string, number> }[] };
  weight: Fields & { reasons: { name: string; factor: number }[] };
  proofs: Noted & { policies: Record<string, Fields> };
  proof: { proof: Fields; tree: Branch; lines: string; file: string };
};
