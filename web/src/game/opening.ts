// From a link, a level or a date to a game.

import {
  type Level,
  NoSolutionError,
  SeveralSolutionsError,
  type Variant,
  diagram,
  generate,
  parse,
  rate,
  solve,
} from "nonetto/promises";

import type { Params } from "../shared/route";
import { type Game, isSolved, newGame, withMarks } from "./game";
import {
  type Played,
  givensOf,
  gridParams,
  isVariant,
  noMarks,
  paramsOf,
  playedOf,
  withLinkedMarks,
} from "./position";
import { LEVELS, loadGame, savedGames } from "./saved";

export const SIZES = [4, 6, 9, 12, 16];

/** The variants that the engine can make, by their ids. */
export const VARIANTS: Record<Variant, string> = {
  killer: "Killer",
  jigsaw: "Jigsaw",
  diagonal: "Diagonal",
  windoku: "Windoku",
  disjoint: "Disjoint",
  "anti-knight": "Anti-knight",
  "anti-king": "Anti-king",
  "non-consecutive": "Non-consecutive",
  "even-odd": "Even-odd",
  thermo: "Thermo",
  arrow: "Arrow",
  kropki: "Kropki",
  xv: "XV",
  sandwich: "Sandwich",
};

/** The same, with the engine's account of any variant rules. */
export async function drawn<T extends Played>(played: T, signal: AbortSignal): Promise<T> {
  if (!isVariant(played) || played.diagram) return played;
  return { ...played, diagram: (await diagram(givensOf(played), { signal })) ?? undefined };
}

/** Small grids have no room for the harder techniques. */
export const levelsFor = (size: number): readonly Level[] =>
  LEVELS.slice(0, size === 4 ? 1 : size === 6 ? 4 : 5);

/** The local date, as in 2026-12-26. */
export function today(now = new Date()): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Everyone gets the same puzzle on a date. They grow harder from Monday to Sunday. */
export function dailyOrder(date: string): { seed: number; level: Level } {
  const fromSunday = ["expert", "easy", "easy", "medium", "medium", "hard", "hard"] as const;
  // A day that its month lacks would become one of the next.
  const day = new Date(/^\d{4}-\d\d-\d\d$/.test(date) ? date : NaN);
  const level = day.toJSON()?.startsWith(date) ? fromSunday[day.getUTCDay()] : undefined;
  if (!level) throw new Error("The date in this link is not one");
  return { seed: Number(date.replaceAll("-", "")), level };
}

type Wanted = { daily: string } | { level: Level; size: number; variant?: Variant[] };

async function generated(wanted: Wanted, signal: AbortSignal): Promise<Game> {
  const { daily, size, order } =
    "daily" in wanted
      ? { daily: wanted.daily, size: 9, order: dailyOrder(wanted.daily) }
      : // Some variants have no puzzles of some levels, so their search must end.
        {
          daily: null,
          size: wanted.size,
          order: { ...wanted, timeout: wanted.variant ? undefined : Infinity },
        };
  const [made] = await generate({
    ...order,
    symmetry: "rotate-180",
    rated: false,
    signal,
    onNote() {},
  });
  if (!made) throw new Error("No puzzle was made");
  const symbols = made.symbols ?? [..."123456789ABCDEFG".slice(0, size)];
  const played = await drawn(playedOf({ puzzle: made.puzzle, symbols }), signal);
  return newGame(played, made.solution, order.level, daily);
}

/** The position of a link, which the engine checks. */
export async function linked(params: Params, signal: AbortSignal): Promise<Played> {
  const [rows = 0, cols = 0] = params.box?.split("x").map(Number) ?? [];
  const hints = { symbols: params.symbols, box: params.box ? { rows, cols } : undefined };
  const refuse = (note: string) => {
    throw new Error(`The puzzle in this link cannot be taken whole: ${note}`);
  };
  const puzzle = await parse(params.p ?? "", { ...hints, signal, onNote: refuse });
  return drawn(withLinkedMarks(playedOf(puzzle), params), signal);
}

/** The puzzle of a link, else of the last game, else today's. */
export async function subjectOf(params: Params, signal: AbortSignal): Promise<Played> {
  const last = () => savedGames().games[0] ?? generated({ daily: today() }, signal);
  return linked(params.p ? params : gridParams(await last()), signal);
}

/** The one solution of the givens. The error says why there is none. */
export async function solutionOf(played: Played, signal: AbortSignal): Promise<string> {
  try {
    return await solve(givensOf(played), { signal });
  } catch (cause) {
    if (cause instanceof NoSolutionError) throw new Error("This puzzle has no solution", { cause });
    if (cause instanceof SeveralSolutionsError)
      throw new Error("This puzzle has several solutions", { cause });
    throw cause;
  }
}

/** A level is only a label, so it is not worth a wait. */
export const levelOf = async (played: Played, signal: AbortSignal) =>
  (await rate(givensOf(played), { signal, timeout: 1500 })).level;

/** The game that an address of the play screen stands for. */
export async function gameFor(params: Params, signal: AbortSignal): Promise<Game> {
  return drawn(await storedOrNew(params, signal), signal);
}

async function storedOrNew(params: Params, signal: AbortSignal): Promise<Game> {
  const own = params.game ? loadGame(params.game) : undefined;
  if (own && (!params.p || own.givens === params.p)) {
    // The address is ahead of the store if that has refused a save.
    if (!(own.revision < Number(params.turn))) return own;
    return withMarks(
      own,
      withLinkedMarks({ ...own, marks: noMarks(own.symbols.length) }, params).marks,
    );
  }
  const { games } = savedGames();
  if (params.daily) {
    return (
      games.find(({ daily }) => daily === params.daily) ??
      generated({ daily: params.daily }, signal)
    );
  }
  if (params.level) {
    const size = SIZES.find((known) => known === Number(params.size ?? 9));
    const level = levelsFor(size ?? 0).find((known) => known === params.level);
    if (!size || !level) throw new Error("There are no puzzles of that level and size");
    // The engine refuses an id that it does not know.
    const variant = params.variant?.split(",") as Variant[] | undefined;
    return generated({ level, size, variant }, signal);
  }
  if (!params.p)
    return games.find((game) => !isSolved(game)) ?? generated({ level: "easy", size: 9 }, signal);
  const played = await linked(params, signal);
  // A link with no marks names a puzzle, and so any game of it that is under way.
  const hasMarks = Object.values(played.marks).flat().some(Boolean);
  const spelt = (each: Played) => JSON.stringify(hasMarks ? paramsOf(each) : gridParams(each));
  const same = games.find((game) => spelt(game) === spelt(played) && (hasMarks || !isSolved(game)));
  return same ?? newGame(played, await solutionOf(played, signal), await levelOf(played, signal));
}
