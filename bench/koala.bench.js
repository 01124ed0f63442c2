// One-year runs of NIST's Koala over 16 of its 256 corners, and a cloud ten times as large.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ROOT } from './harness.js';

const { design, factors } = parse(
  readFileSync(join(ROOT, 'presets', 'koala-study.yaml'), 'utf8'),
).study;

/** The levels of x1 to x20 as ±1. x1, x2, x3, x8 and x10 make a half fraction, and so are balanced. */
function corner(number) {
  const [x1, x2, x3, x8] = [0, 1, 2, 3].map((bit) => ((number >> bit) & 1 ? 1 : -1));
  const base = [x1, x2, x3, x3 * x8, x1 * x8, x2 * x8, x1 * x2 * x3 * x8, x8];
  const product = (word) => [...String(word)].reduce((sign, x) => sign * base[x - 1], 1);
  return [...base, ...design.generators.map(product)];
}

function runWith(bench, settings) {
  const flags = settings.flatMap(([path, value]) => ['--set', `${path}=${JSON.stringify(value)}`]);
  return bench.run('koala', '--workers', '1', ...flags);
}

export default function (bench) {
  const runs = Array.from({ length: 16 }, (_, number) => {
    const signs = corner(number);
    const levels = Object.values(factors).map(({ minus, plus }, x) =>
      signs[x] > 0 ? plus : minus,
    );
    const run = runWith(bench, levels.flatMap(Object.entries));
    const name = signs.map((sign) => (sign > 0 ? '+' : '-')).join('');
    const vms = (run.metrics['vms.created'] / 1e6).toFixed(0);
    bench.note(`${name}: ${run.megabytes.toFixed(0)} MB, ${vms} million VMs`);
    return { ...run, units: bench.units(run) };
  });
  const mean = runs.reduce((total, { units }) => total + units, 0) / runs.length;
  bench.atMost('a year, on average', mean, 28, 'units');
  bench.atMost('memory for a year', Math.max(...runs.map(({ megabytes }) => megabytes)), 300, 'MB');

  const days = 7;
  const large = runWith(bench, [
    ['duration', `${days}d`],
    ['fleet.nodesPerCluster', 1000],
    ['users.count', 12_500],
  ]);
  const perDay = (bench.units(large) / days).toFixed(2);
  bench.note(
    `100,000 nodes and 12,500 users: ${perDay} units a day, ${large.megabytes.toFixed(0)} MB`,
  );
}
