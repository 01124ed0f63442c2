import type { Model } from '../models/model.ts';
import type { Design } from './design.ts';
import type { StudySettings } from './options.ts';

/** Enough of a study to read its results. A plan is one, and so is what a results folder stores. */
export interface Outline {
  readonly modelName: string;
  readonly model: Pick<Model, 'metrics'>;
  readonly seed: number;
  readonly study: Pick<StudySettings, 'replications' | 'precision'>;
  readonly design: Design;
  /** Levels are as written, or their names. A range has its two ends. */
  readonly factors: readonly { readonly name: string; readonly levels: readonly unknown[] }[];
  /** Each holds the level of every factor. */
  readonly points: readonly { readonly factors: Readonly<Record<string, unknown>> }[];
}
