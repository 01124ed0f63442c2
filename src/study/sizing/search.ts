/**
 * Finds the first of some numbered candidates that meets every requirement, without trying them all.
 * It scans the range, and then halves each gap that could hide the answer. A gap is taken to hide
 * none if one requirement fails at both its ends, which is true of a metric that moves one way.
 */
import type { Estimate } from '../../analysis/intervals.ts';
import { isClose, type Requirement, type Verdict, verdictOn } from './requirement.ts';

const SCAN_GAPS = 8;
/** Once a metric is seen to turn, it rules out no gap wider than one in this many. */
const CAREFUL_GAPS = 64;

export interface Search {
  readonly last: number;
  readonly requirements: readonly Requirement[];
  readonly fewestReplications: number;
  readonly mostReplications: number;
  /** An estimate for each requirement. */
  readonly measure: (index: number, replications: number) => Promise<readonly Estimate[]>;
}

export interface Trial {
  readonly index: number;
  readonly replications: number;
  /** These two have an entry for each requirement. */
  readonly estimates: readonly Estimate[];
  readonly verdicts: readonly Verdict[];
  readonly verdict: Verdict;
}

export interface Found {
  /** Rising. */
  readonly trials: readonly Trial[];
  readonly answer: Trial | undefined;
  /** The metrics that both rise and fall beyond noise. */
  readonly turning: readonly string[];
}

/** Doubles the replications while the verdict could still change. */
async function tryCandidate(search: Search, index: number): Promise<Trial> {
  const { requirements, mostReplications } = search;
  for (let replications = search.fewestReplications; ;) {
    const estimates = await search.measure(index, replications);
    const verdicts = requirements.map((each, i) => verdictOn(each, estimates[i]));
    const close = requirements.map((each, i) => isClose(each, estimates[i]));
    const isSettled =
      !close.includes(true) || verdicts.some((verdict, i) => verdict === 'missed' && !close[i]);
    if (isSettled || replications >= mostReplications) {
      const worst = (['missed', 'unsure'] as const).find((each) => verdicts.includes(each));
      return { index, replications, estimates, verdicts, verdict: worst ?? 'met' };
    }
    replications = Math.min(2 * replications, mostReplications);
  }
}

function isClearlyAbove({ low }: Estimate, { high }: Estimate): boolean {
  return low !== null && high !== null && low - high > 1e-9 * Math.abs(high);
}

function turns(values: readonly Estimate[]): boolean {
  const everRises = (list: readonly Estimate[]): boolean =>
    list.some((later, i) => list.slice(0, i).some((earlier) => isClearlyAbove(later, earlier)));
  return everRises(values) && everRises(values.toReversed());
}

function review(trials: readonly Trial[], requirements: readonly Requirement[]): Found {
  const turning = requirements
    .filter((_, i) => turns(trials.map(({ estimates }) => estimates[i])))
    .map(({ metric }) => metric);
  const answer = trials.find(({ verdict }) => verdict === 'met');
  return { trials, answer, turning: [...new Set(turning)] };
}

function nextCandidate({ trials, answer, turning }: Found, search: Search): number | undefined {
  const { last, requirements } = search;
  const scan = (gaps: number): number[] =>
    Array.from({ length: gaps + 1 }, (_, i) => Math.round((i * last) / gaps));
  const untried = scan(SCAN_GAPS).find((index) => trials.every((trial) => trial.index !== index));
  if (untried !== undefined) return untried;

  for (let i = 1; i < trials.length && trials[i - 1] !== answer; i++) {
    const [below, above] = [trials[i - 1], trials[i]];
    const gap = above.index - below.index;
    const isTrusted = (metric: string): boolean =>
      !turning.includes(metric) || gap <= last / CAREFUL_GAPS;
    const isRuledOut = requirements.some(
      ({ metric }, r) =>
        isTrusted(metric) && below.verdicts[r] !== 'met' && above.verdicts[r] !== 'met',
    );
    if (gap > 1 && !isRuledOut) return below.index + Math.floor(gap / 2);
  }
  return undefined;
}

export async function findSmallest(search: Search): Promise<Found> {
  const trials: Trial[] = [];
  for (;;) {
    const found = review(trials, search.requirements);
    const index = nextCandidate(found, search);
    if (index === undefined) return found;
    trials.push(await tryCandidate(search, index));
    trials.sort((a, b) => a.index - b.index);
  }
}
