/** Refuses a study that would never end, before it starts. */
import { isMap, notesOf, type Option, type Path } from '../schema/declare.ts';
import { InputError } from '../schema/errors.ts';
import type { Layer } from '../schema/layer.ts';
import { optionWithin } from '../schema/merge.ts';
import type { StudySettings } from './options.ts';

const MAX_RUNS = 10_000_000;
const MAX_REPEATS = 1e9;
/** For a run that lasts until its work ends. */
const SHORTEST_INTERVAL = 0.001;

export function checkRuns(points: number, study: StudySettings, layer: Layer): void {
  const runs = points * study.replications;
  if (runs <= MAX_RUNS) return;
  throw new InputError(
    `study.replications: this gives ${runs} runs, over the limit of ${MAX_RUNS}. Lower it.`,
    layer.place(['study', 'replications'], 'value'),
  );
}

/** Call it on valid settings. It looks at each that was declared with `repeats`. */
export function checkIntervals(root: Option<unknown>, layer: Layer, duration?: number): void {
  const shortest = duration === undefined ? SHORTEST_INTERVAL : duration / MAX_REPEATS;
  function visit(option: Option<unknown> | undefined, written: unknown, path: Path): void {
    if (option && notesOf(option).repeats) {
      const interval = option.parse(written) as number | { readonly mean: number };
      if ((typeof interval === 'number' ? interval : interval.mean) >= shortest) return;
      const problem =
        duration === undefined
          ? 'must be at least 1ms in a run with no duration. Lengthen it.'
          : 'would repeat over a billion times. Lengthen it, or shorten the duration.';
      throw new InputError(`${path.join('.')}: ${problem}`, layer.place(path, 'value'));
    }
    if (!option || !isMap(written)) return;
    for (const [key, inner] of Object.entries(written)) {
      visit(optionWithin(option, written, key), inner, [...path, key]);
    }
  }
  visit(root, layer.tree, []);
}
