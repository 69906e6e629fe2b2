import type { Derived, Generated } from "./types.js";

/** The class of every error that the package throws. Its message names the place and the cause. */
export class NonettoError extends Error {
  override name = "NonettoError";
  /** The line, from 1, if the fault is in a text. */
  declare line?: number;
  /** The column there, from 1. */
  declare column?: number;
}

/** A puzzle, a trace or a step cannot be read. */
export class ReadError extends NonettoError {
  override name = "ReadError";
}

/** A TOML configuration or a list of techniques is wrong. */
export class ConfigError extends NonettoError {
  override name = "ConfigError";
}

/** An option is unknown or has a wrong value, or no puzzle can meet the targets. */
export class ArgumentError extends NonettoError {
  override name = "ArgumentError";
}

/** The puzzle is sound, but this function or format does not take its size or its rules. */
export class UnsupportedError extends NonettoError {
  override name = "UnsupportedError";
}

/** The puzzle has no solution. */
export class NoSolutionError extends NonettoError {
  override name = "NoSolutionError";
}

/** The puzzle has more than one solution. */
export class SeveralSolutionsError extends NonettoError {
  override name = "SeveralSolutionsError";
}

/** The `timeout` passed before there was a result. */
export class TimedOutError extends NonettoError {
  override name = "TimedOutError";
  /** The puzzles that `generate` or `neighbors` had found by then. */
  found: (Generated | Derived)[] = [];
}
