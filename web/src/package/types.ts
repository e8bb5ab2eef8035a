// What goes into the package and what comes out. A report has the fields that `--format jsonl` prints, by their names.

/** A cell by its row and column, counted from 1 at the top left, or an extra cell by its number. */
export type CellName = `r${number}c${number}` | `x${number}`;

/** The cells that exist as one line, in row order: `.` for a blank, then 0-9 and A-P. */
export type GridLine = string;

/** The extra cells of a solution: a line for each group that is not mere working, by its name. */
export type ExtraLines = Record<string, GridLine>;

/** A way to overlap 9x9 grids. */
export type Arrangement =
  "samurai" | "twodoku" | "twodoku-ne" | "butterfly" | "flower" | "sohei" | "windmill" | "gattai8" | "shogun" | "sumo";

/** Where a board's cells lie, and which digits they take. */
export interface Shape {
  /** The size of the canvas, which may have gaps between grids. */
  rows: number;
  columns: number;
  digits: [lowest: number, highest: number];
  /** In board order: those of a line, and then the extra ones. */
  cells: CellName[];
}

/** A constraint in its JSON form, such as `{ type: "thermo", cells: ["r1c1", "r1c2"] }`. */
export interface Constraint {
  type: string;
  cells?: CellName[];
  cell?: CellName;
  [parameter: string]: unknown;
}

/** The keys of the JSON form that state rules. A classic puzzle has none of them. */
export interface Rules {
  /** The rows and columns of the grid, or of each overlapping grid. */
  dimensions?: [rows: number, columns: number];
  arrangement?: Arrangement;
  /** The top left cell of each overlapping grid. */
  corners?: CellName[];
  digit_range?: [lowest: number, highest: number];
  extra_cells?: { name: string; count: number; columns?: number; working?: boolean }[];
  extra_givens?: GridLine;
  houses?: "none";
  box?: [rows: number, columns: number] | "none";
  regions?: string | number[];
  diagonals?: true | "main" | "anti";
  cages?: { sum?: number; cells: CellName[] }[];
  marks?: number[][];
  constraints?: Constraint[];
  /** The machines that automata name. */
  machines?: Record<string, unknown>;
}

/** A puzzle in the JSON form. */
export interface PuzzleJson extends Rules {
  givens: GridLine;
  /** A solution to check along with the puzzle. */
  solution?: GridLine;
  /** What an earlier reading left unread. */
  unread?: string[];
}

/** Numbers with 0 for a blank, flat or in rows. */
export type Numbers = readonly number[] | readonly (readonly number[])[];

/** An object that has its puzzle under `puzzle` and any rules beside it, as `generate` and the reports have. */
export interface PuzzleRow extends Rules {
  puzzle: string | Numbers | PuzzleJson;
}

/** Text in any layout, a link, numbers, the JSON form, or a result of this package. */
export type Puzzle = string | Numbers | PuzzleJson | PuzzleRow;

/** The text or the bytes of a file: lines, grids, CSV, JSON, XML, xlsx, PDF, a picture, and any of them under gzip. */
export type FileContent = string | Uint8Array | ArrayBuffer;

/** An object for each row, with any columns. It is read as the same table in CSV would be. */
export type Table = Iterable<object>;

/** A file, a table, or puzzles that are each read by themselves. */
export type Batch = FileContent | Iterable<Puzzle> | Table;

export type Verdict = "unique" | "multiple" | "unsolvable" | "undecided";
export type Engine = "native" | "sat" | "crook" | "backtrack";
export type Level = "easy" | "medium" | "hard" | "extreme" | "diabolical";
/** A rule that needs no drawing. */
export type NamedRule = "anti-knight" | "anti-king" | "non-consecutive" | "disjoint-groups" | "windoku" | "diagonals";
export type Variant = "killer" | "jigsaw" | "thermo" | "arrow" | "kropki" | "sandwich" | "samurai";
export type Symmetry = "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal" | "antidiagonal";

/** The options that settle how a text is read. */
export interface Reading {
  /** The command's `--from`. */
  layout?: string;
  box?: [rows: number, columns: number];
  /** Each puzzle is grids that overlap in this way. */
  arrangement?: Arrangement;
  /** Adds these rules to each puzzle's own. */
  rule?: NamedRule | readonly NamedRule[];
  /** Short for the rule `diagonals`. */
  diagonals?: boolean;
  /** The encoding of bytes that are not UTF-8 and have no byte order mark, such as `windows-1252`. */
  charset?: string;
  symbols?: string;
  column?: string;
  /** The cells of a sheet that hold the puzzles, such as `B2:J10`. */
  range?: string;
  /** Checks a puzzle without the rules that could not be read, and lists those under `unread`. */
  ignoreUnread?: boolean;
  /** Counts a saved game's digits and marks, as well as its givens. */
  resume?: boolean;
}

/** A remark on how a text was read. None puts a result in doubt: what could is an error. */
export interface Note {
  text: string;
}

export interface ReadOptions extends Reading {
  /** The `source` of the reports, such as the name of the file. */
  name?: string;
  onNote?: (note: Note) => void;
}

export interface EngineOptions {
  /** The engines that must agree: by default `native` and `sat`, but `native` alone for candidates and needless clues. */
  engines?: readonly Engine[];
  /** The seconds that each engine may spend on one puzzle: by default 60. */
  timeout?: number;
}

export interface Options extends ReadOptions, EngineOptions {}

export interface VerifyOptions extends Options {
  /** Whether to find the givens that cannot stand together: by default true. */
  conflicts?: boolean;
  /** Whether to find the changes that would make the puzzle unique. */
  suggest?: boolean;
}

export interface CountOptions extends Options {
  /** Counting stops here: by default at 10,000. */
  limit?: number;
}

export interface CandidatesOptions extends CountOptions {
  /** Whether to count the solutions that have each candidate, up to `limit`. */
  counts?: boolean;
}

export interface ExplainOptions extends Options {
  method?: "techniques" | "crook";
  /** Uses these techniques, or groups of them, alone. */
  techniques?: readonly string[];
  maxSteps?: number;
}

export interface GenerateOptions extends EngineOptions {
  /** By default 1. */
  count?: number;
  /** A seed gives the same puzzles as it does on the command line. By default it is random. */
  seed?: number;
  size?: number;
  box?: [rows: number, columns: number];
  variant?: Variant;
  rule?: NamedRule | readonly NamedRule[];
  diagonals?: boolean;
  level?: Level;
  /** A range of Sudoku Explainer ratings, such as `[3, 4.4]`. */
  rating?: [lowest: number, highest: number];
  /** One that must be needed, such as `x-wing`. */
  technique?: string;
  clues?: [fewest: number, most: number];
  symmetry?: Symmetry;
  minimal?: boolean;
}

export interface AuditOptions extends Options {
  /** House rules, as for `audit --require`, such as `clues=22-30`. */
  require?: readonly string[];
  /** Another set. A puzzle that is also in it, in any disguise, is `leaked`. */
  against?: Batch;
  /** A second PDF, with the answers to the puzzles of the first. */
  answers?: { name: string; content: FileContent };
  /** The column that names the puzzles, in place of the one that is found. */
  idColumn?: string;
  rate?: boolean;
  suggest?: boolean;
  onProgress?: (progress: Progress) => void;
}

export interface BookOptions extends Options {
  /** By default "Sudoku". */
  title?: string;
  /** From 1 to 12: by default as many as leave room to write. */
  perPage?: number;
  /** The size of the pages, such as `a5` or `6x9in`: by default one that fits A4 and Letter. */
  trim?: string;
  /** Room for the binding, such as `10mm`. */
  gutter?: string;
  sectionsBy?: readonly ("kind" | "grade")[];
  /** The kinds and grades whose sections come first. */
  order?: readonly string[];
  /** Grades the puzzles by their ratings, and not by their own labels. */
  rate?: boolean;
}

/** How much of a file an audit has done. */
export interface Progress {
  records: number;
  bytes: number;
}

/** Where a puzzle stood. */
export interface Origin {
  source: string;
  /** In a table or a list, its place from 1. */
  line: number;
  /** In a PDF. */
  page?: number;
  /** Whether the digits were told by their shapes. Show them with any result: a misread puzzle may well be unique. */
  from_picture?: boolean;
  /** For a picture that gives no puzzle: the best reading, and the cells of it that are in doubt. */
  puzzle_as_read?: GridLine;
  doubtful?: CellName[];
  id?: string;
  /** The record's other columns or keys. */
  fields?: Record<string, string>;
  /** What may be a rule and was not read, in words. There is then no result, except under `ignoreUnread`. */
  unread?: string[];
}

export interface Report extends Origin {
  /** The givens. */
  puzzle: GridLine;
  /** A variant's rules. `verify` has these keys in the report itself. */
  rules?: Rules;
}

/** The row of a batch for a puzzle that has no answer, where a call on that puzzle alone would throw. */
export interface Unanswered extends Origin {
  verdict?: Verdict | "invalid";
  error?: string;
  error_at?: { line: number; column: number };
  /** Where only something `unread` makes it invalid, the verdict under the rules that were read. */
  verdict_as_read?: Verdict;
  /** In place of `error` in a batch of explanations. */
  text?: string;
}

/** A row of a batch. In it the fields of an answer may be absent. */
export type Row<Answer> = Unanswered & Partial<Omit<Answer, keyof Unanswered>>;

export interface Backing {
  /** Those that finished. `proof` stands for the check of SAT's proof. */
  engines: (Engine | "proof")[];
  cross_checked: boolean;
}

/** A cell with a digit. A blank is 0, or null on a board that has the digit 0. */
export interface CellDigit {
  cell: CellName;
  digit: number | null;
}

export interface Repair {
  text: string;
  changes: CellDigit[];
  /** The dots, marks or cages to add, in place of `changes`. */
  constraints?: Constraint[];
  /** The puzzle after the changes: its line, or the text of its JSON form where a line would lose a rule. */
  puzzle: string;
}

export interface Verified extends Report, Backing, Rules {
  verdict: Verdict;
  /** One when unique, two when multiple, and otherwise none. */
  solutions: GridLine[];
  /** For each solution, its extra cells. */
  extra?: ExtraLines[];
  differing?: CellName[];
  conflict?: CellName[];
  conflict_is_minimal?: boolean;
  /** Why it is unsolvable or undecided, or that two solutions differ in extra cells alone. */
  reason?: string;
  /** The likeliest first. */
  suggestions?: Repair[];
  suggestions_are_complete?: boolean;
  /** What is wrong with the stated solution. */
  warning?: string;
  /** A variant's rules in words. */
  enforced?: string[];
}

export interface Counted extends Report, Backing {
  count: number;
  /** False when counting stopped at the limit. */
  exact: boolean;
}

/** A survey that runs out of time keeps what it has found. */
export interface Survey extends Report {
  verdict: Verdict;
  cross_checked: boolean;
  finished: boolean;
  /** Why the lists are empty or may be short. */
  reason?: string;
}

export interface Candidates extends Survey {
  /** For each cell in board order, the digits that it has in some solution. */
  candidates: number[][];
  /** For each of those digits, the number of solutions that have it. */
  counts?: (number | null)[][];
  exact?: boolean;
  /** With the counts: the clues that would each make the puzzle unique. */
  making_unique?: CellDigit[];
  /** The digits that time ran out on. */
  unsettled?: CellDigit[];
}

export interface Needless extends Survey {
  /** Each of these could go, alone, and leave the puzzle unique. */
  givens: CellName[];
  constraints: Constraint[];
  /** The clues that time ran out on. */
  unsettled_givens?: CellName[];
  unsettled_constraints?: Constraint[];
}

export interface Rated extends Report {
  verdict: Verdict;
  /** The Sudoku Explainer ratings, which only a classic 9x9 has. */
  er: number | null;
  ep: number | null;
  ed: number | null;
  /** Set when the techniques run out. */
  at_least?: number;
  level: Level;
  hardest: string | null;
  techniques: string[];
  crook_suffices: boolean;
  clues: number;
  survey_level?: number;
  survey_spread?: boolean;
  sudokubox_level?: string | null;
}

export interface Step {
  step: number;
  technique: string;
  rating?: number;
  cells: CellName[];
  digits: number[];
  units: string[];
  placements: CellDigit[];
  eliminations: CellDigit[];
  text: string;
}

export interface Explained extends Report {
  verdict: Verdict;
  steps: Step[];
  /** Why the steps end, and the grid there. A puzzle with no solution has neither. */
  ending?: string;
  grid?: GridLine;
  text: string;
}

/** A puzzle with a player's digits and notes: by cell, or for each cell in board order. */
export interface Game extends Rules {
  givens: GridLine | Numbers;
  /** They may repeat the givens. */
  entries?: GridLine | Numbers | Partial<Record<CellName, number>>;
  /** They may be partial. */
  notes?: readonly (readonly number[])[] | Partial<Record<CellName, readonly number[]>>;
}

/** It has `mistakes`, or `steps` and a `placement`, or is `solved`. */
export interface Hinted extends Report {
  verdict: Verdict;
  /** The cells with a wrong entry, or with notes that lack the true digit. */
  mistakes?: CellName[];
  /** The steps that the next digit rests on. The last is named `reveal` if no technique places it. */
  steps?: Step[];
  placement?: { cell: CellName; digit: number };
  solved?: true;
  text: string;
}

export interface Generated extends Rules {
  puzzle: GridLine;
  solution: GridLine;
  clues: number;
  id: string;
  /** Null where the techniques do not finish a variant. */
  level: Level | null;
}

/** One record of a file: a `puzzle`, or the `error` that says why it is none. */
export interface PuzzleRecord extends Origin {
  puzzle?: PuzzleJson;
  /** `puzzle_as_read` with the boxes, regions and cages that are drawn. */
  board_as_read?: PuzzleJson;
  /** Absent for one square grid with the digits from 1. */
  shape?: Shape;
  error?: string;
  stated_solution?: GridLine;
}

export interface Finding extends Origin {
  /** Its kind, such as `multiple` or `duplicate`. */
  finding: string;
  message: string;
  sheet_cell?: string;
  puzzle?: GridLine;
  rules?: Rules;
  suggestions?: Repair[];
  /** What a repeat repeats. */
  same_as?: Pick<Origin, "source" | "line" | "id">;
  [detail: string]: unknown;
}

/** What `audit --summary --format jsonl` prints. */
export interface AuditTotals {
  total: number;
  unique: number;
  multiple: number;
  unsolvable: number;
  invalid: number;
  undecided: number;
  wrong_solutions: number;
  duplicates: number;
  isomorphs: number;
  cross_checked: number;
  stated_solutions: number;
  kept: number;
  rejected: number;
  /** Under `ignoreUnread`, the records that were checked without something. */
  with_unread?: number;
  /** Further columns of grids, which were not checked. */
  unchecked_columns?: string[];
  statistics?: Statistics;
  [other: string]: unknown;
}

/** Histograms, by value. Those of ratings, levels and labels need the option `rate`. */
export interface Statistics {
  ratings?: Record<string, number>;
  levels?: Record<string, number>;
  /** The set's own labels of difficulty, with the ratings of their puzzles. */
  labels?: { label: string; puzzles: number; lowest: number; median: number; highest: number }[];
  [other: string]: unknown;
}

export interface Audit {
  totals: AuditTotals;
  findings: Finding[];
  /** What stood in the file and was not checked. */
  warnings: string[];
  /** How many records are invalid only for something unread. */
  withheld: number;
  /** A rule that every record speaks of and none states, for the option `rule`. */
  rule?: NamedRule;
  /** The report, as one page. */
  html: string;
  /** The records that have no finding, as they were written; a table's as CSV. Absent if they cannot share a file. */
  clean?: string;
  /** For a workbook, the same as an xlsx file, in which a spreadsheet spoils no long row of digits and no accent. */
  workbook?: Uint8Array<ArrayBuffer>;
  /** The columns that `idColumn` may name. */
  columns: string[];
}

/** What to draw on a puzzle. */
export interface Marks {
  /** Digits for the cells that have no given. The line may go on through the extra cells. */
  filled?: GridLine;
  /** Small digits, for each cell in board order. */
  candidates?: readonly (readonly number[])[];
  /** Cells to mark in blue, amber, green and red. */
  focus?: readonly CellName[];
  alternate?: readonly CellName[];
  placed?: readonly CellName[];
  wrong?: readonly CellName[];
  /** Small digits to ring in green. */
  ringed?: readonly CellDigit[];
}

export interface Drawing {
  /** One `<svg>` element, in which a cell is 100 units wide and the first has its corner at the origin. */
  svg: string;
  /** The rules besides rows and columns, in words. For a board that has a `shape`, the first describes that. */
  rules: string[];
}
