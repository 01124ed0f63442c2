/** What each factor does to the leading metrics, averaged over the other factors. */
import { greatest, least, range } from 'd3-array';
import { type Gap, gapBetween, isClear, isNil, pooled } from '../../analysis/gaps.ts';
import { type Replications, unpairedGap } from '../../analysis/gaps.ts';
import { type Estimate, estimate } from '../../analysis/intervals.ts';
import type { FactorColumn } from '../../analysis/observations.ts';
import type { Drawing } from '../charts/frame.ts';
import { intervalChart } from '../charts/intervals.ts';
import { listOf } from '../format.ts';
import type { Measure } from '../measures.ts';
import { figures, folded, note, type Section, section, table } from '../page.ts';
import { amountOf, change, changeAxis, is, sentence, titleOf, verbOf } from '../phrases.ts';
import { isAgainstFirst, isContinuous, isSampled, type Subject } from '../subject.ts';

const MAX_LEVELS_DRAWN = 60;
const MAX_NAMED = 3;

/** Of two levels, from the first to the second. Of more, between the two that differ most. */
interface MainEffect {
  readonly factor: FactorColumn;
  readonly means: readonly Estimate[];
  readonly from: number;
  readonly to: number;
  readonly gap: Gap;
  readonly isNoise: boolean;
}

function effectOf(factor: FactorColumn, measure: Measure, isBalanced: boolean): MainEffect {
  const { length } = factor.levels;
  const runs = factor.levels.map((): Replications[] => []);
  factor.rows.forEach((level, point) => runs[level].push(measure.runs[point]));
  const means = runs.map((points) =>
    estimate(isBalanced ? pooled(points) : points.map((point) => estimate(point).mean)),
  );
  const measured = range(length).filter((level) => means[level].mean !== null);
  const extremes = [least, greatest].map((pick) => pick(measured, (i) => means[i].mean) ?? 0);
  const [from, to] = length === 2 ? [0, 1] : extremes.sort((a, b) => a - b);
  const gap = (isBalanced ? gapBetween : unpairedGap)(runs[to], runs[from]);
  const isNoise = gap.low !== null && !isClear(gap, (length * (length - 1)) / 2);
  return { factor, means, from, to, gap, isNoise };
}

const sizeOf = ({ gap }: MainEffect): number => Math.abs(gap.mean ?? 0);

function findingOn(measure: Measure, effects: readonly MainEffect[], isWhole: boolean): string {
  const namesOf = (some: readonly MainEffect[]): string[] => some.map(({ factor }) => factor.name);
  const noise = effects.filter(({ isNoise, gap }) => isNoise && !isNil(gap));
  const clear = effects
    .filter((effect) => !effect.isNoise && sizeOf(effect) > 0)
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  const noisy =
    noise.length > MAX_NAMED
      ? `${noise.length} of the ${effects.length} factors`
      : listOf(namesOf(noise));
  const ofNoise = (on: string): string =>
    `The effect${noise.length > 1 ? 's' : ''} of ${noisy}${on} ${is(noise)} within noise.`;
  if (clear.length === 0) return noise.length > 0 ? ofNoise(` on ${measure.words}`) : '';

  const [{ factor, from, to, gap }, ...next] = clear;
  const step = `from ${factor.levels[from]} to ${factor.levels[to]}`;
  return [
    effects.length > 1 && isWhole
      ? sentence(
          `${measure.words} depends most on ${factor.name}: going ${step} ${verbOf(gap)} it by ${amountOf(gap, measure.unit)}`,
        )
      : `Changing ${factor.name} ${step} ${change(measure, gap)}.`,
    effects.length === 1 && factor.levels.length > 2 && 'No two levels differ more.',
    next.length > 0 &&
      `Next come${next.length > 1 ? '' : 's'} ${listOf(namesOf(next.slice(0, MAX_NAMED)))}.`,
    noise.length > 0 && ofNoise(''),
  ]
    .filter(Boolean)
    .join(' ');
}

function effectChart(measure: Measure, effects: readonly MainEffect[]): Drawing {
  const { words, unit } = measure;
  return intervalChart({
    title: `Effects on ${words}`,
    axis: changeAxis(measure),
    unit,
    kind: 'effects',
    rows: effects
      .toSorted((a, b) => sizeOf(b) - sizeOf(a))
      .map(({ factor, gap, isNoise }) => ({ name: factor.name, values: [gap], isHollow: isNoise })),
  });
}

function levelChart({ name, words, unit }: Measure, effects: readonly MainEffect[]): Drawing {
  return intervalChart({
    title: `${titleOf(words)} at each level`,
    axis: name,
    unit,
    kind: 'means',
    rows: effects.flatMap(({ factor, means, isNoise }) =>
      means.map((mean, level) => ({
        group: factor.name,
        name: factor.levels[level],
        values: [mean],
        isHollow: isNoise,
      })),
    ),
  });
}

export function mainEffects(subject: Subject): Section {
  const { leading, outline } = subject;
  const factors = subject.factors.filter((factor) => !isContinuous(subject, factor));
  if (factors.length === 0 || leading.length === 0) return {};
  if (isAgainstFirst(subject) || outline.design.use === 'sobol') return {};
  const effects = leading.map((measure) =>
    factors.map((factor) => effectOf(factor, measure, !isSampled(subject))),
  );
  const isWhole = factors.length === subject.factors.length;
  const findings = leading.flatMap((measure, i) => findingOn(measure, effects[i], isWhole) || []);
  const levels = factors.flatMap((factor) => factor.levels).length;
  const isTwoLevel = levels === 2 * factors.length;
  if (subject.factors.length === 1 || (!isTwoLevel && levels > MAX_LEVELS_DRAWN)) {
    return { findings };
  }

  const what = isTwoLevel
    ? "The mean at a factor's second level less the mean at its first"
    : 'The mean over all the points at a level';
  const rows = factors.map(({ name, levels: own }) => [name, ...own]);
  return {
    findings,
    content: section(
      'Main effects',
      note(`${what}, with its 95% interval. A hollow dot marks an effect within noise.`),
      figures(leading.map((each, i) => (isTwoLevel ? effectChart : levelChart)(each, effects[i]))),
      isTwoLevel &&
        folded(
          'The levels',
          table({ title: '', head: ['factor', 'first', 'second'], rows, labels: 3 }),
        ),
    ),
  };
}
