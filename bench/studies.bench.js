// What a study costs beyond its runs, and what a second core gains.
import { availableParallelism } from 'node:os';

const RUNS = 100_000;

/** An M/M/4 queue with about `jobs` jobs in each run. */
function queue(bench, jobs, replications) {
  return bench.file('study.json', {
    model: 'cluster',
    duration: `${jobs}s`,
    fleet: { hosts: { standard: { count: 1, cores: 4 } } },
    jobs: {
      batch: {
        every: { dist: 'exponential', mean: '1s' },
        runtime: { dist: 'exponential', mean: '3s' },
      },
    },
    study: { replications },
  });
}

export default function (bench) {
  // Runs with next to nothing to do: all their cost, the model's set-up too, counts as overhead.
  for (const workers of ['1', '2']) {
    const { cpu } = bench.run(queue(bench, 1, RUNS), '--workers', workers);
    bench.atMost(`overhead with --workers ${workers}`, (1000 * cpu) / RUNS, 0.5, 'CPU ms per run');
  }

  const [quarter, whole] = [RUNS / 4, RUNS].map((runs) => {
    const measured = bench.run(queue(bench, 300, runs), '--workers', '2');
    const each = ((1000 * measured.cpu) / runs).toFixed(2);
    bench.note(
      `${runs.toLocaleString('en')} runs of ${each} CPU ms: ${measured.wall.toFixed(1)} s, ${measured.megabytes.toFixed(0)} MB`,
    );
    return measured;
  });
  bench.atMost(
    'from 25,000 runs to 100,000',
    whole.megabytes / quarter.megabytes,
    1.25,
    'times the memory',
  );

  if (availableParallelism() < 2) return bench.skip('two workers', 'this machine has one core');
  const long = queue(bench, 10_000_000, 8);
  const [one, two] = ['1', '2'].map((workers) => bench.run(long, '--workers', workers));
  bench.note(
    `8 long runs: ${one.wall.toFixed(1)} s with one worker, ${two.wall.toFixed(1)} s with two`,
  );
  bench.check('both agree', one.stdout === two.stdout, 'the same bytes under --json');
  bench.atLeast('two workers against one', one.wall / two.wall, 1.8, 'times as fast');
}
