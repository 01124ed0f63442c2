/** A study as the sections of a report read it: its factors, and its metrics in order of interest. */
import { isContinuous as spreadsEvenly } from '../analysis/effects.ts';
import type { FactorColumn } from '../analysis/observations.ts';
import { metricOf } from '../models/model.ts';
import type { Outline } from '../study/outline.ts';
import type { PointSamples } from '../study/samples.ts';
import { type StudyResult, summarise } from '../study/summary.ts';
import { formatFactors } from './format.ts';
import { headlineMetrics, pointLabel } from './grids.ts';
import {
  byInterest,
  leadingOf,
  type Measure,
  measureOf,
  opposedPair,
  type Pair,
} from './measures.ts';
import { pointColumns } from './observations.ts';

export interface Subject {
  readonly outline: Outline;
  readonly samples: readonly PointSamples[];
  readonly result: StudyResult;
  /** Those that vary, with a row for each point. */
  readonly factors: readonly FactorColumn[];
  readonly measures: readonly Measure[];
  /** The two that are traded against each other, if any are. */
  readonly opposed: Pair | undefined;
  /** The few that a study of many factors is told by. */
  readonly leading: readonly Measure[];
}

const MAX_FACTORS_IN_NAME = 3;
const MAX_AGAINST_FIRST = 5;

export function subjectOf(outline: Outline, samples: readonly PointSamples[]): Subject {
  const result = summarise(outline, samples);
  const headlines = headlineMetrics(result, outline.model).map((name) =>
    measureOf(name, metricOf(outline.model, name), samples, result),
  );
  const opposed = opposedPair(headlines);
  const measures = samples.length > 1 ? byInterest(headlines, opposed) : headlines;
  const factors = pointColumns(outline).filter(({ levels }) => levels.length > 1);
  return { outline, samples, result, factors, measures, opposed, leading: leadingOf(measures) };
}

/** A point's levels, with their factors' names where they would mean nothing alone; or its number. */
export function pointName(subject: Subject, index: number): string {
  const { points } = subject.result;
  const levels = Object.values(points[index].factors);
  if (levels.length > MAX_FACTORS_IN_NAME || isSampled(subject)) return `point ${index + 1}`;
  const isWord = (level: unknown): boolean =>
    typeof level === 'object' ||
    (typeof level === 'string' && !/^(-?[\d.]|minus$|plus$)/.test(level));
  return levels.every(isWord) ? pointLabel(points[index]) : formatFactors(points[index].factors);
}

/** Whether the points were drawn at random, so that no factor is balanced against the others. */
export function isSampled({ outline: { design } }: Subject): boolean {
  return design.use === 'latin-hypercube' || design.use === 'sobol';
}

/** Whether there are so few points that each is told against the first, and not factor by factor. */
export function isAgainstFirst(subject: Subject): boolean {
  const { factors, samples } = subject;
  return factors.length === 1 && samples.length <= MAX_AGAINST_FIRST && !isSampled(subject);
}

/** Whether a factor was sampled from a range. */
export function isContinuous(subject: Subject, factor: FactorColumn): boolean {
  return isSampled(subject) && spreadsEvenly(factor);
}
