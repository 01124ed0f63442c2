/** A study's factors, each level as the layers that it lays over the scenario. */
import { isMap, type Path } from '../schema/declare.ts';
import { InputError } from '../schema/errors.ts';
import { type Layer, splitPath } from '../schema/layer.ts';
import { withValue } from '../schema/merge.ts';
import { commonFields } from './options.ts';
import type { Scenario } from './scenario.ts';

export interface Level {
  /** The value as written, or the level's name. */
  readonly label: unknown;
  readonly layers: readonly Layer[];
}

export interface Factor {
  readonly name: string;
  readonly levels: readonly Level[];
}

/** Sets `dotted` to `value`. Its key was written at `keyAt` in the scenario, and its value at `valueAt`. */
function setting(
  scenario: Layer,
  dotted: string,
  value: unknown,
  keyAt: Path,
  valueAt: Path,
): Layer {
  const keyPlace = scenario.place(keyAt, 'key');
  const keys = splitPath(dotted, keyPlace);
  if (Object.hasOwn(commonFields, keys[0])) {
    const fix =
      keys[0] === 'seed' ? 'Raise study.replications instead.' : 'Write a scenario for each.';
    throw new InputError(`a factor cannot vary ${keys[0]}. ${fix}`, keyPlace);
  }
  const within = (path: Path): Path => [...valueAt, ...path.slice(keys.length)];
  return {
    tree: withValue({}, keys, value),
    place: (path, part) =>
      path.length < keys.length || (path.length === keys.length && part === 'key')
        ? keyPlace
        : scenario.place(within(path), part),
    folder: (path) => scenario.folder(within(path)),
  };
}

export function factorsOf({ common, merged }: Scenario): Factor[] {
  return Object.entries(common.study.factors).map(([name, levels]) => {
    const at = ['study', 'factors', name];
    if (Array.isArray(levels)) {
      const listed = levels.map((label: unknown, i) => ({
        label,
        layers: [setting(merged, name, label, at, [...at, i])],
      }));
      return { name, levels: listed };
    }
    const named = Object.entries(levels).map(([label, changes]: [string, unknown]) => {
      if (!isMap(changes)) {
        const problem =
          'a named level is a map of paths and values, as in small: { fleet.hosts.standard.count: 500 }.';
        throw new InputError(
          `${[...at, label].join('.')}: ${problem}`,
          merged.place([...at, label], 'value'),
        );
      }
      const layers = Object.entries(changes).map(([dotted, value]) =>
        setting(merged, dotted, value, [...at, label, dotted], [...at, label, dotted]),
      );
      return { label, layers };
    });
    return { name, levels: named };
  });
}
