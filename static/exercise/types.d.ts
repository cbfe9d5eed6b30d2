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
  message?: string;
  case?: Case;
}

export interface Report {
  verdict: Verdict;
  checks: Check[];
  message?: string;
  error?: PythonError;
  diagnosis?: { message: string };
}

export interface Example {
  title: string;
  call: string;
  recording: string | null;
}

/** The verdict and score mean nothing until the status is "done". */
export interface SubmissionSummary {
  id: number;
  status: "queued" | "running" | "done";
  received_at: string;
  verdict: Verdict;
  score: number;
}

export interface Submission extends SubmissionSummary, Report {
  /** The position in the queue, where 1 is next. */
  place?: number;
}

export interface Exercise {
  slug: string;
  starter: string;
  /** The URL of each data file, by file name. */
  files: Record<string, string>;
  submissions: SubmissionSummary[];
}
