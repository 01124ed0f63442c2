/** Turns a scenario into its points, each validated, and those into runs. */
import type { Model } from '../models/model.ts';
import type { Clock } from '../run/simulate.ts';
import type { PointSpec, RunKey, RunSpec } from '../run/spec.ts';
import { InputError } from '../schema/errors.ts';
import type { Tree } from '../schema/merge.ts';
import { validateAndLoad } from '../schema/validate.ts';
import { layOut } from './design.ts';
import { factorsOf } from './factors.ts';
import type { StudySettings } from './options.ts';
import type { Outline } from './outline.ts';
import { modelPart, type Scenario } from './scenario.ts';
import type { Workspace } from './workspace.ts';

export interface Point {
  /** The level of each factor. */
  readonly factors: Readonly<Record<string, unknown>>;
  readonly spec: PointSpec;
}

export interface Plan extends Outline {
  readonly model: Model;
  readonly study: StudySettings;
  /** The merged scenario, as written. */
  readonly scenario: Tree;
  readonly points: readonly Point[];
  readonly hasUserPolicy: boolean;
}

export async function planStudy(scenario: Scenario, workspace: Workspace): Promise<Plan> {
  const { model, common, merged } = scenario;
  const factors = factorsOf(scenario);
  const { design, rows } = layOut(scenario, factors);

  let hasUserPolicy = false;
  const points: Point[] = [];
  for (const levels of rows) {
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
  return {
    modelName,
    model,
    seed,
    study,
    design,
    factors: factors.map(({ name, levels }) => ({
      name,
      levels: levels.map(({ label }) => label),
    })),
    scenario: merged.tree,
    points,
    hasUserPolicy,
  };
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
