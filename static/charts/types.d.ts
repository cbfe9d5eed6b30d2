import type { Series } from "../python/types.d.ts";

export type { Chart, Datum, Series } from "../python/types.d.ts";

export type Range = [low: number, high: number];

export interface Box {
  x1: number;
  x2: number;
  y1: number;
  y2: number;
}

/** Marks of one colour, in the units of the data. */
interface Marks {
  kind: Series["kind"];
  /** What the legend calls it, if anything. */
  name: string;
  colour: string;
  /** Where each item is. NaN leaves a gap. */
  x: number[];
  y: number[];
  /** An item in words, as pairs of heading and value. */
  reading(index: number): [string, string][];
}

export type Layer = Marks &
  (
    | { shape: "line"; dashed: boolean }
    | { shape: "dots"; symbol: number | "ring" | "cross" }
    | { shape: "boxes"; boxes: Box[]; opacity: number[]; texts?: string[] }
    | { shape: "region"; columns: number[]; rows: number[]; covered: number[] }
  );

export interface Axis {
  label: string;
  log: boolean;
  /** Categories, which sit at 0, 1, 2 and so on. */
  names: string[] | null;
  /** Its ends, if they are not to follow the data. */
  limits: Range | null;
}

/** A chart ready to draw, at any size. */
export interface Scene {
  title: string;
  equal: boolean;
  x: Axis;
  y: Axis;
  layers: Layer[];
  hasClasses: boolean;
  /** The values at the two ends of a heatmap's shading. */
  shading: Range | null;
}
