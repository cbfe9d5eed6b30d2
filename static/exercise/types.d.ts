// The JSON of grader/report.py and of the submission routes.

import type { Case, PythonError } from "../python/types.d.ts";

export type Verdict =
  | "passed"
  | "wrong"
  | "crashed"
  | "too_slow"
  | "out_of_memory"
  | "invalid"
  | "grader_error";

export interface Check {
  title: string;
  verdict: Verdict;
  /** Absent from an example that was run in the browser. */
  weight?: number;
  message?: string;
  case?: Case;
  /** A test's whole failure. */
  details?: string;
  printed?: string;
  error?: PythonError;
  output?: OutputDifference;
  /** The name of the notebook's question that this test belongs to. */
  question?: string;
}

export interface OutputDifference {
  input: string;
  input_is_cut?: boolean;
  expected: string;
  actual: string;
  /** The first line of `actual` that differs, counted from 1. */
  line: number | null;
}

/** The source of each of a submission's files, by path. */
export type Files = Record<string, string>;

/** Line numbers, by the path of their file. */
export type Lines = Record<string, number[]>;

/** Code as the API takes and gives it. It has `files` if the exercise has several. */
export type Code = { code: string; files?: undefined } | { code?: string; files: Files };

export interface Report {
  verdict: Verdict;
  checks: Check[];
  message?: string;
  error?: PythonError;
  diagnosis?: { message: string };
  failed_cells?: { cell: string; error: PythonError }[];
}

export interface Example {
  title: string;
  call: string;
  recording: string | null;
}

/** The verdict and score mean nothing until the status is "done", or while they are held. */
export interface SubmissionSummary {
  id: number;
  status: "queued" | "running" | "done";
  received_at: string;
  verdict: Verdict;
  score: number;
  /** True while an exam holds the result. */
  held?: boolean;
}

export interface Submission extends SubmissionSummary, Report {
  /** The position in the queue, where 1 is next. */
  place?: number;
}

export interface Marking {
  has_tests: boolean;
  /** What the parts that are marked by hand are worth, or null if there are none. */
  manual_points: number | null;
  /** True if the exercise is assigned to this learner. Nobody marks it by hand otherwise. */
  has_marker: boolean;
  /** What the page calls one row of a report. */
  check_noun: "check" | "test";
}

/** What the page of any kind of exercise is given. */
export interface ExercisePage {
  slug: string;
  /** The URL of each data file, by file name. */
  files: Record<string, string>;
  submissions: SubmissionSummary[];
  offers_hints: boolean;
  /** True if the learner is in a class, whose staff can write notes on mistakes. */
  is_enrolled: boolean;
  marking: Marking;
}

export interface Exercise extends ExercisePage {
  /** The starter's files, the main one first. */
  starter: { path: string; source: string; supplied: boolean }[];
  several_files: boolean;
  /** True if the learner writes tests, and not the code. */
  writes_tests: boolean;
  /** The file that is run as a program, if the exercise is one. */
  program: string | null;
  /** Where Run examples can run, or null if there are no examples. */
  examples: "browser" | "server" | null;
}
