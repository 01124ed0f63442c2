// A bag of one-core jobs that all arrive at time 0 on four-core hosts, read from a file.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { compile, PEERS } from './peers/compile.js';

const JOBS = 1_000_000;
const JOBS_PER_HOST = 100;

function runBag(bench, jobs) {
  const lines = Array.from(
    { length: jobs },
    (_, i) => `0 1 ${(1000 + ((7919 * i) % 99991)) / 1000} 1 0\n`,
  );
  const trace = bench.file(`bag-${jobs}.txt`, lines.join(''));
  const scenario = bench.file('bag.json', {
    model: 'cluster',
    fleet: { hosts: { standard: { count: jobs / JOBS_PER_HOST, cores: 4 } } },
    jobs: { bag: { trace } },
  });
  const measured = bench.median(3, () => bench.run(scenario));
  bench.note(`Virga, ${jobs.toLocaleString('en')} jobs: ${describe(measured)}`);
  return { trace, ...measured };
}

function describe({ cpu, megabytes }) {
  return `${cpu.toFixed(2)} CPU s, ${megabytes.toFixed(0)} MB`;
}

function compare(bench, virga, name, peer, target) {
  const [makespan, wait] = peer.stdout.split(' ').map(Number);
  const gaps = [makespan / virga.metrics.makespan, wait / virga.metrics['wait.mean']].map((ratio) =>
    Math.abs(ratio - 1),
  );
  bench.note(`${name}: ${describe(peer)}`);
  bench.check(
    `${name} agrees`,
    Math.max(...gaps) < 1e-9,
    `makespan ${makespan} s, mean wait ${wait} s`,
  );
  bench.atLeast(`against ${name}`, peer.cpu / virga.cpu, target, 'times as fast');
}

export default function (bench) {
  const tenth = runBag(bench, JOBS / 10);
  const virga = runBag(bench, JOBS);
  const tenfold = runBag(bench, JOBS * 10);
  bench.atMost('memory for a million jobs', virga.megabytes, 300, 'MB');
  bench.atMost(
    'from 100,000 jobs to a million, with ten times the hosts',
    virga.cpu / tenth.cpu,
    13,
    'times the CPU',
  );
  bench.atMost('from a million jobs to ten million', tenfold.cpu / virga.cpu, 13, 'times the CPU');
  const args = [virga.trace, String(JOBS / JOBS_PER_HOST)];

  const simgrid = compile(bench, 'bag-simgrid', '-lsimgrid');
  const stacks = ['--cfg=contexts/guard-size:0', '--cfg=contexts/stack-size:64'];
  if (simgrid) compare(bench, virga, 'SimGrid', bench.measure(simgrid, [...args, ...stacks]), 10);
  else bench.skip('SimGrid', 'install g++ and libsimgrid-dev');

  const python = ['/usr/bin/python3', 'python3'].find(
    (each) => spawnSync(each, ['-c', 'import simpy']).status === 0,
  );
  const simpy = () => bench.measure(python, [join(PEERS, 'bag-simpy.py'), ...args]);
  if (python) compare(bench, virga, 'SimPy', bench.median(3, simpy), 3);
  else bench.skip('SimPy', 'install python3-simpy3');
}
