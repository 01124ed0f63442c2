/** Reruns a paper's experiments and judges its claims. The experiments never see the claims. */
import type { Layer } from '../schema/layer.ts';
import type { Tree } from '../schema/merge.ts';
import { validate } from '../schema/validate.ts';
import type { Plan } from '../study/plan.ts';
import type { PointSamples } from '../study/samples.ts';
import { claimsOption, judge, type Judgement, type Measurements } from './claims.ts';

/** What the user gave `virga reproduce`. Paths are absolute. */
export interface ReproduceFlags {
  readonly dax?: string | undefined;
  readonly trace?: string | undefined;
  readonly fullYear?: boolean | undefined;
}

export interface Lab {
  readonly flags: ReproduceFlags;
  /** Runs a scenario, usually one that extends a preset, and keeps no folder. A failed run throws. */
  run(title: string, scenario: Tree): Promise<{ plan: Plan; points: readonly PointSamples[] }>;
}

/** Rows of a paper's tables by name, from its claims file. */
export type Printed = Readonly<Record<string, readonly (readonly number[])[]>>;

/** Each file in `papers` exports one of these as `measure`. It gives a measurement for every claim. */
export type Experiments = (lab: Lab, printed: Printed) => Promise<Measurements>;

export interface Reproduction {
  readonly name: string;
  readonly paper: string;
  readonly claims: readonly Judgement[];
}

export async function reproduce(name: string, claimsFile: Layer, lab: Lab): Promise<Reproduction> {
  const { paper, printed = {}, claims } = validate(claimsOption, claimsFile);
  const { measure } = (await import(`./papers/${name}.ts`)) as { measure: Experiments };
  const measurements = await measure(lab, printed);
  const unmatched = Object.keys({ ...claims, ...measurements }).find(
    (key) => !(key in claims && key in measurements),
  );
  if (unmatched !== undefined) throw new Error(`${unmatched} needs both a claim and a measurement`);
  return {
    name,
    paper,
    claims: Object.entries(claims).map(([key, claim]) => judge(key, claim, measurements[key])),
  };
}
