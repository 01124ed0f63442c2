// A bag of one-core jobs that all arrive at time 0 on four-core hosts, read from a file.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { compile, PEERS } from './peers/compile.js';

const JOBS = 1_000_000;
const JOBS_PER_HOST = 100;

function writeBag(bench, jobs) {
  const lines = Array.from(
    { length: jobs },
    (_, i) => `0 1 ${(1000 + ((7919 * i) % 99991)) / 1000} 1 0\n`,
  );
  const trace = bench.file(`bag-${jobs}.txt`, lines.join(''));
  const scenario = bench.file(`bag-${jobs}.json`, {
    model: 'cluster',
    fleet: { hosts: { standard: { count: jobs / JOBS_PER_HOST, cores: 4 } } },
    jobs: { bag: { trace } },
  });
  return { trace, run: () => bench.run(scenario) };
}

function describe({ cpu, megabytes }) {
  return `${cpu.toFixed(2)} CPU s, ${megabytes.toFixed(0)} MB`;
}

function compare(bench, bag, name, runPeer, target) {
  const [virga, peer] = bench.medians(3, [bag.run, runPeer]);
  const [makespan, wait] = peer.stdout.split(' ').map(Number);
  const gaps = [makespan / virga.metrics.makespan, wait / virga.metrics['wait.mean']].map((ratio) =>
    Math.abs(ratio - 1),
  );
  bench.note(`Virga: ${describe(virga)}; ${name}: ${describe(peer)}`);
  bench.check(
    `${name} agrees`,
    Math.max(...gaps) < 1e-9,
    `makespan ${makespan} s, mean wait ${wait} s`,
  );
  bench.atLeast(`against ${name}`, peer.cpu / virga.cpu, target, 'times as fast');
}

export default function (bench) {
  const sizes = [JOBS / 10, JOBS, JOBS * 10];
  const bags = sizes.map((jobs) => writeBag(bench, jobs));
  const [, bag] = bags;
  const measured = bench.medians(
    3,
    bags.map(({ run }) => run),
  );
  const [tenth, virga, tenfold] = measured;
  sizes.forEach((jobs, i) =>
    bench.note(`${jobs.toLocaleString('en')} jobs: ${describe(measured[i])}`),
  );
  bench.atMost('memory for a million jobs', virga.megabytes, 300, 'MB');
  bench.atMost(
    'from 100,000 jobs to a million, with ten times the hosts',
    virga.cpu / tenth.cpu,
    13,
    'times the CPU',
  );
  bench.atMost('from a million jobs to ten million', tenfold.cpu / virga.cpu, 13, 'times the CPU');
  const args = [bag.trace, String(JOBS / JOBS_PER_HOST)];

  const simgrid = compile(bench, 'bag-simgrid', '-lsimgrid');
  const stacks = ['--cfg=contexts/guard-size:0', '--cfg=contexts/stack-size:64'];
  const runSimGrid = () => bench.measure(simgrid, [...args, ...stacks]);
  if (simgrid) compare(bench, bag, 'SimGrid', runSimGrid, 10);
  else bench.skip('SimGrid', 'install g++ and libsimgrid-dev');

  const python = ['/usr/bin/python3', 'python3'].find(
    (each) => spawnSync(each, ['-c', 'import simpy']).status === 0,
  );
  const runSimPy = () => bench.measure(python, [join(PEERS, 'bag-simpy.py'), ...args]);
  if (python) compare(bench, bag, 'SimPy', runSimPy, 3);
  else bench.skip('SimPy', 'install python3-simpy3');
}
