// What the functions take and return. The results' fields are generated from the library's records.

import type * as record from "./records.js";
import type {
  BoxShape,
  Candidate,
  FileFormat,
  Level,
  Preset,
  Symmetry,
  Variant,
} from "./records.js";

export type {
  BoxShape,
  Branch,
  Candidate,
  Cell,
  CellCandidates,
  Conflict,
  Diagram,
  Evidence,
  Figure,
  FileFormat,
  Highlight,
  HintStep,
  House,
  Level,
  Link,
  Mistake,
  Place,
  Preset,
  Puzzle,
  PuzzleRule,
  Role,
  Rule,
  RuleItem,
  ShownStep,
  Start,
  Status,
  Step,
  Symmetry,
  Technique,
  TechniqueOption,
  Variant,
  Tone,
  Verification,
  Where,
} from "./records.js";

/** A result has these if its puzzle had labels, or symbols or boxes that are not the usual ones. */
export type Tags = Pick<record.Puzzle, "id" | "comment" | "symbols" | "box">;

/** One puzzle's outcome in a batch. */
export type Solved = record.Solved & Tags;

/** How far the techniques get, and what they needed. `er`, `ep` and `ed` are on the SE scale alone. */
export type Rating = record.Rating & record.Grade & Partial<record.Score> & Tags;

/** The next steps, each in three tiers: its `nudge`, `where` to look, and its `text`. */
export type Hint = record.Hint & Tags;

/** Every step from a position to the end. */
export type Trace = record.Trace & Tags;

/** A trace for a step viewer: each step has its level and its picture, in place of its evidence. */
export type Walkthrough = Omit<record.Trace, "steps"> & {
  steps: record.ShownStep[];
  diagram?: record.Diagram;
} & Tags;

/** A new puzzle. It has the fields of a rating if it is `rated`, and 25×25 at most. */
export type Generated = Omit<record.Generated, "solution" | "seed"> &
  Partial<record.Grade & record.Score> &
  Tags & {
    solution: string;
    /** A bigint only if a number could not hold it. */
    seed: number | bigint;
  };

/** The facts about a puzzle. One that does not apply is `null`, as most are above 16×16. */
export type Analysis = record.Analysis & Tags;

/** A puzzle with one solution that `minimize` or `neighbors` has made from an `original`. */
export type Derived = record.Derived & Tags;

/** A number from 1, or a symbol. A blank is `0`, `-1`, `null`, `NaN`, `""` or `"."`. */
export type CellValue = number | string | null | undefined;

/** Text in any format, a list of rows or of cells, or any result that has a `puzzle`. */
export type PuzzleLike =
  string | ArrayLike<CellValue> | readonly ArrayLike<CellValue>[] | { readonly puzzle: string };

/** The text or the bytes of a file, and never its name. */
export type FileData = string | ArrayBuffer | ArrayBufferView;

/** A step, or a player's own moves in the same form. */
export interface Moves {
  readonly placements?: readonly Candidate[];
  readonly eliminations?: readonly Candidate[];
}

/** One value, or the least and the most. An end that is `null` is open. */
export type Range = number | readonly [number | null, number | null];

/** A box's rows and columns. */
export type Box = readonly [number, number] | BoxShape;

/** What every function takes. */
export interface Options {
  /** Milliseconds for the whole call. By default there is no limit. */
  timeout?: number;
  /** Hears what was assumed or left out, such as a format's losses. By default, `console.warn`. */
  onNote?: (note: string) => void;
}

export interface CountOptions extends Options {
  /** Stops at so many solutions. */
  limit?: number;
}

export interface BatchOptions extends Options {
  /** Milliseconds for each puzzle. */
  timeoutEach?: number;
}

/** The techniques and their order. Give one at most; the default is the preset `standard`. */
export interface OrderOptions extends Options {
  preset?: Preset;
  /** Ids from `techniques()`, in order. */
  techniques?: readonly string[];
  /** The text of a TOML configuration, and never the name of its file. */
  config?: string;
}

export interface ExplainOptions extends OrderOptions {
  /** `first`, the default, is that of a rating. `short` has few steps above level medium. */
  path?: "first" | "short";
}

export interface HintOptions extends OrderOptions {
  /** Every step of every chosen technique. */
  all?: boolean;
  /** Just the steps that the next digit needs, ending in it. */
  until?: "placement";
}

/** Without a `timeout`, the search for one puzzle's targets ends after a minute. */
export interface GenerateOptions extends OrderOptions {
  /** How many puzzles, up to 100,000. The default is 1. */
  count?: number;
  /** The series of puzzles, which is the same in every front end. By default a random one. */
  seed?: number | bigint;
  /** Starts after so many puzzles of the series. */
  skip?: number;
  /** The variant rules that each puzzle has: a list of ids, or one string with commas. */
  variant?: readonly Variant[] | Variant | `${Variant},${string}`;
  /**
   * The number of rows, up to 121 and not prime. By default as `box` or `symbols` say, or 9.
   * A variant has 4 to 16, and a jigsaw may have a prime number.
   */
  size?: number;
  box?: Box;
  symbols?: string | readonly string[];
  /** The level of the hardest technique. */
  level?: Level;
  /** Ids of techniques that the rater must use. */
  require?: readonly string[];
  /** The Sudoku Explainer rating. */
  se?: Range;
  effort?: Range;
  clues?: Range;
  symmetry?: Symmetry;
  /** A character for each cell, with `.` or `0` for a blank. Clues fill the rest. */
  pattern?: string;
  /** A technique's id. Each puzzle is played up to its first step of that. */
  positionFor?: string;
  /** `false` leaves the rating out, which takes longer than making a puzzle. */
  rated?: boolean;
}

export interface MinimizeOptions extends Options {
  /** The order in which the clues are tried. By default a random one. */
  seed?: number | bigint;
  /** A clue goes only together with its images, so that the result has it. */
  symmetry?: Symmetry;
}

/** A changed digit is one clue removed and one added. */
export interface NeighborOptions extends Options {
  /** The default is 1. */
  remove?: number;
  /** The default is 1. */
  add?: number;
  /** Stops at so many puzzles. The default, and the most, is 100,000. */
  limit?: number;
}

/** The format is detected. These settle any doubt. */
export interface ParseOptions extends Options {
  format?: FileFormat;
  /** Refuses anything but `format`. */
  strict?: boolean;
  /** The table's column or the JSON key that holds the puzzles. */
  column?: string;
  symbols?: string | readonly string[];
  box?: Box;
}

export interface ReadOptions extends ParseOptions {
  /** Gives a note for a bad record, and goes on. */
  skipInvalid?: boolean;
}

export interface WriteOptions extends Options {
  /** The default is `line`. */
  format?: FileFormat;
  /** In the line format, keeps each id before its puzzle and each comment after it. */
  keepLabels?: boolean;
}

export interface ShuffleOptions extends Options {
  /** By default a random one. */
  seed?: number | bigint;
  /** Which of the seed's equivalents, from 0. */
  index?: number;
}

export interface PictureOptions extends Options {
  /** A step in this position. If the puzzle is a trace, any of its steps, or the index of one. */
  step?: record.Step | number;
}

export interface BookOptions extends OrderOptions {
  /** `a4` (the default), `letter`, `a5`, `a3`, or a trim size such as `6x9in`. */
  paper?: string;
  /** Such as `20mm`. */
  margin?: string;
  /** The blank edge at the binding. By default as wide as printers ask, unless a margin is given. */
  gutter?: string;
  /** Type of 16 pt or more, in the answers too. */
  largePrint?: boolean;
  /** By default as many as leave room to write. */
  perPage?: 1 | 2 | 4 | 6;
  title?: string;
  titlePage?: boolean;
  answers?: boolean;
  firstNumber?: number;
  /** `false` leaves out the puzzles' numbers. */
  numbers?: boolean;
  /** `false` leaves out the levels. */
  levels?: boolean;
  /** `false` leaves out the page numbers. */
  pageNumbers?: boolean;
}
