// SCORE's week of 1.1 million tasks, as a whole process, and the same at ten times the size.
const SERVICE = { perJob: '10ms', perTask: '10ms' };
const SCHEDULERS = {
  mesos: {},
  omega: { use: 'omega', perTask: '10ms', classes: { batch: { schedulers: 4 }, service: SERVICE } },
};
const TENFOLD = {
  fleet: { hosts: { standard: { count: 10_000 } } },
  jobs: { batch: { every: { mean: '2.7411s' } }, service: { every: { mean: '27.411s' } } },
};

export default function (bench) {
  for (const [name, scheduler] of Object.entries(SCHEDULERS)) {
    for (const sleep of ['never', 'always']) {
      const what = `${name}, sleep ${sleep}`;
      const scenario = { extends: 'score', scheduler, energy: { sleep } };
      const week = bench.medianInUnits(() => bench.run(bench.file('week.json', scenario)));
      bench.atMost(what, week.units, 1.5, 'units');
      const large = bench.run(bench.file('large.json', { ...scenario, ...TENFOLD }));
      for (const { metrics, cpu } of [week, large]) {
        const tasks = metrics['tasks.submitted'].toLocaleString('en');
        const done = (100 * metrics['jobs.completed']) / metrics['jobs.submitted'];
        bench.note(
          `${tasks} tasks, ${done.toFixed(2)}% of jobs completed: ${cpu.toFixed(2)} CPU s`,
        );
      }
      bench.atMost(`${what}, memory`, week.megabytes, 200, 'MB');
      bench.atMost(`${what}, tenfold`, large.cpu / week.cpu, 15, 'times the CPU');
    }
  }
}
