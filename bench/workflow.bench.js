// Many replications of a small workflow with every kind of variability, and one run of a large one.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const SCHEDULERS = ['fcfs', 'round-robin', 'min-min', 'max-min', 'heft'];
const LARGE = 100_000;

function replicate(bench) {
  const what = '1,000 replications of Montage_1000';
  const file = process.env.VIRGA_DATA && resolve(process.env.VIRGA_DATA, 'dax/Montage_1000.xml');
  if (!file || !existsSync(file)) {
    return bench.skip(what, 'set VIRGA_DATA to a folder with dax/Montage_1000.xml');
  }
  const scenario = bench.file('montage.json', {
    extends: 'montage',
    workflow: { file },
    study: { replications: 1000 },
  });
  // Each further process starts, reads the file and compiles anew, so both counts are held to the budget.
  for (const workers of ['1', '2']) {
    const study = bench.median(3, () => bench.run(scenario, '--workers', workers));
    bench.atMost(`${what}, with --workers ${workers}`, bench.units(study), 5, 'units');
  }
}

function runLarge(bench, scheduler) {
  const scenario = bench.file('large.json', {
    extends: 'montage',
    workflow: { tasks: LARGE },
    vms: { count: 100 },
    scheduler,
  });
  const { cpu, metrics } = bench.median(3, () => bench.run(scenario));
  if (metrics['tasks.completed'] !== LARGE) throw new Error(`${scheduler} left tasks unfinished`);
  bench.atMost(`100,000 tasks on 100 VMs under ${scheduler}`, bench.units({ cpu }), 3, 'units');
}

export default function (bench) {
  replicate(bench);
  for (const scheduler of SCHEDULERS) runLarge(bench, scheduler);
}
