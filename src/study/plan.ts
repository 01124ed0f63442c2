/** Turns a scenario into its points, each validated, and those into runs. */
import type { Model } from '../models/model.ts';
import type { Clock } from '../run/simulate.ts';
import type { PointSpec, RunKey, RunSpec } from '../run/spec.ts';
import { InputError } from '../schema/errors.ts';
import type { Tree } from '../schema/merge.ts';
import { validateAndLoad } from '../schema/validate.ts';
import { type Factor, factorsOf, type Level } from './factors.ts';
import type { StudySettings } from './options.ts';
import { modelPart, type Scenario } from './scenario.ts';
import type { Workspace } from './workspace.ts';

const MAX_POINTS = 1_000_000;

export interface Point {
  /** The level of each factor. */
  readonly factors: Readonly<Record<string, unknown>>;
  readonly spec: PointSpec;
}

export interface Plan {
  readonly modelName: string;
  readonly model: Model;
  readonly seed: number;
  readonly study: StudySettings;
  /** The merged scenario, as written. */
  readonly scenario: Tree;
  readonly points: readonly Point[];
  readonly hasUserPolicy: boolean;
}

function grid(factors: readonly Factor[]): Level[][] {
  return factors.reduce<Level[][]>(
    (rows, { levels }) => rows.flatMap((row) => levels.map((level) => [...row, level])),
    [[]],
  );
}

export async function planStudy(scenario: Scenario, workspace: Workspace): Promise<Plan> {
  const { model, common, merged } = scenario;
  const factors = factorsOf(scenario);
  const count = factors.reduce((product, { levels }) => product * levels.length, 1);
  if (count > MAX_POINTS) {
    const problem = `study.factors: the grid has ${count} points, over the limit of ${MAX_POINTS}. Use fewer levels.`;
    throw new InputError(problem, merged.place(['study', 'factors'], 'key'));
  }

  let hasUserPolicy = false;
  const points: Point[] = [];
  for (const levels of grid(factors)) {
    const layer = modelPart(scenario.with(levels.flatMap((level) => level.layers)));
    const files: Record<string, string> = {};
    const { duration = Infinity, warmup = 0 }: Clock = await validateAndLoad(
      model.options,
      layer,
      async (need, path) => {
        const hash = await workspace.register(need, layer.folder(path));
        files[path.join('.')] = hash;
        hasUserPolicy ||= need.reader === undefined;
        return workspace.load(hash, need.reader);
      },
    );
    if (warmup >= duration) {
      throw new InputError(
        'warmup: is part of the duration, so it must be shorter.',
        layer.place(['warmup'], 'value'),
      );
    }
    points.push({
      factors: Object.fromEntries(factors.map(({ name }, i) => [name, levels[i].label])),
      spec: { model: common.model, settings: layer.tree, files },
    });
  }
  const { model: modelName, seed, study } = common;
  return { modelName, model, seed, study, scenario: merged.tree, points, hasUserPolicy };
}

/** A whole replication of every point comes first, so a study cut short is still balanced. */
export function* runKeys({ points, study }: Plan): Generator<RunKey> {
  for (let replication = 0; replication < study.replications; replication++) {
    for (let point = 0; point < points.length; point++) yield { point, replication };
  }
}

export function runSpec(
  { points, seed, study }: Plan,
  { point, replication }: RunKey,
  keepRecords: boolean,
): RunSpec {
  return {
    point,
    replication,
    spec: points[point].spec,
    streams: study.streams === 'common' ? [seed, replication] : [seed, replication, point],
    keepTables: replication === 0,
    keepRecords,
    timeout: study.timeout,
  };
}
