import type { AxisXOptions, AxisYOptions, SymbolName, TextOptions } from "@observablehq/plot";
import type { Series } from "../python/types.d.ts";

export type { Chart, Datum, Series } from "../python/types.d.ts";

export type Range = [low: number, high: number];

export interface Box {
  x1: number;
  x2: number;
  y1: number;
  y2: number;
}

/** A set of items of one colour, in the data's units. */
interface LayerData {
  kind: Series["kind"];
  /** The layer's name in the legend. Empty if it has no entry there. */
  name: string;
  colour: string;
  /** The position of each item. NaN leaves a gap. */
  x: number[];
  y: number[];
  /** Returns an item as pairs of heading and value, for tooltips and tables. */
  fields(index: number): [string, string][];
}

export type Layer = LayerData &
  (
    | { shape: "line"; dashed: boolean }
    | { shape: "dots"; symbol: SymbolName | "ring" | "cross" }
    | { shape: "boxes"; boxes: Box[]; opacity: number[]; texts?: string[] }
    | { shape: "region"; polygons: number[][][][]; areaFraction: number }
  );

export interface Axis {
  label: string;
  log: boolean;
  /**
   * The names of the categories, which are at 0, 1, 2 and so on. Unlike Plot's band scale, this
   * lets a line or a scatter be drawn over named bars.
   */
  categories: string[] | null;
  /** The ends of the axis, from `xlim` or `ylim`. If null, the axis fits the data. */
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
  /** The values at the two ends of a heatmap's colour ramp. */
  heatRange: Range | null;
}

/** The options of one of Plot's position scales. */
export interface Scale {
  type: "linear" | "log";
  domain: Range;
  reverse?: boolean;
}

/** How a scene fits one width. Sizes are in pixels. */
export interface Layout {
  /** True at the width of a phone. */
  narrow: boolean;
  /** The area inside the axes. */
  frame: { width: number; height: number };
  /** The whole plot. */
  size: Record<"width" | "height" | `margin${"Top" | "Right" | "Bottom" | "Left"}`, number>;
  x: Scale;
  y: Scale;
  xTicks: AxisXOptions;
  yTicks: AxisYOptions;
  xTitle: TextOptions;
  yTitle: TextOptions;
}
