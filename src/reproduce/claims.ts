/** What a paper claims, as data, and the rule that gives each claim its verdict. */
import { type Estimate, halfWidth } from '../analysis/intervals.ts';
import type { ValueOf } from '../schema/declare.ts';
import * as option from '../schema/option.ts';

const number = option.number({ optional: true });

const claim = option.group(
  {
    about: option.text({ about: 'The quantity, with its unit' }),
    published: option.text({ optional: true, about: "The paper's figure or words" }),
    expected: option.number({
      optional: true,
      about: 'The value to meet, where it is not the published one',
    }),
    tolerance: option.text({
      default: '0',
      about: 'An amount, or a percentage of the value to meet',
    }),
    atLeast: number,
    atMost: number,
    kind: option.choice(['reproduced', 'calibrated', 'order only', 'erratum'], {
      default: 'reproduced',
      about: 'The verdict if the claim is met',
    }),
    note: option.text({
      optional: true,
      about: 'What was calibrated, or what is wrong in the paper',
    }),
  },
  {},
);

export const claimsOption = option.group(
  {
    paper: option.text({}),
    printed: option.named(option.list(option.list(option.number({}), {}), {}), {
      optional: true,
      about: "Rows of the paper's tables, for the claims that check its own arithmetic",
    }),
    claims: option.named(claim, { min: 1 }),
  },
  {},
);

export type Claim = ValueOf<typeof claim>;

/** A number; an estimate; whether an order or a sign holds; or why the claim was not run. */
export type Measurement =
  | number
  | Estimate
  | { readonly holds: boolean; readonly shown: string }
  | { readonly notRun: string };

/** By the name of their claim. */
export type Measurements = Record<string, Measurement>;

export interface Judgement {
  readonly claim: string;
  readonly about: string;
  readonly published: string | null;
  readonly measured: Exclude<Measurement, number>;
  /** The range to meet, before our own half-width is added to each side. */
  readonly tolerance: string;
  readonly verdict: Claim['kind'] | 'missed' | 'not run';
  readonly note?: string;
}

function rangeOf({
  published,
  expected,
  tolerance,
  atLeast,
  atMost,
}: Claim): [low: number, high: number, shown: string] {
  if (atLeast !== undefined && atMost !== undefined) {
    return [atLeast, atMost, `${atLeast} to ${atMost}`];
  }
  if (atLeast !== undefined) return [atLeast, Infinity, `≥ ${atLeast}`];
  if (atMost !== undefined) return [-Infinity, atMost, `≤ ${atMost}`];
  const target = expected ?? Number(published);
  const allowed = parseFloat(tolerance) * (tolerance.endsWith('%') ? Math.abs(target) / 100 : 1);
  if (Number.isNaN(target + allowed)) {
    throw new Error('a claim needs a number to meet, and a tolerance');
  }
  return [
    target - allowed,
    target + allowed,
    `${expected === undefined ? '' : `${expected} `}± ${tolerance}`,
  ];
}

/** A claim is missed when it is off by more than its tolerance plus our own 95% half-width. */
export function judge(name: string, claim: Claim, measurement: Measurement): Judgement {
  const { about, published = null, kind, note } = claim;
  const measured =
    typeof measurement === 'number' ? { mean: measurement, low: null, high: null } : measurement;
  const common = { claim: name, about, published, measured, ...(note !== undefined && { note }) };
  if ('notRun' in measured) return { ...common, tolerance: '', verdict: 'not run' };
  if ('holds' in measured) {
    return { ...common, tolerance: '', verdict: measured.holds ? kind : 'missed' };
  }
  const [low, high, tolerance] = rangeOf(claim);
  const { mean } = measured;
  const isMet =
    mean !== null && mean >= low - halfWidth(measured) && mean <= high + halfWidth(measured);
  return { ...common, tolerance, verdict: isMet ? kind : 'missed' };
}
