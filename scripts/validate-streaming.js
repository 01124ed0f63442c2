// Streams a generated trace through the cluster model, and checks the answer and the peak memory.
// The argument is the trace's size in megabytes.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const BYTES = 1e6 * Number(process.argv[2] ?? 1000);
const MAX_MEGABYTES = 1000;
const AT_EXIT = `process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

/** A hundred jobs a second, of up to a minute. The fleet has room for all, so none waits. */
function writeTrace(path) {
  let [jobs, bytes, makespan] = [0, 0, 0];
  while (bytes < BYTES) {
    let text = '';
    for (const last = jobs + 10_000; jobs < last; jobs++) {
      const [arrival, runtime] = [jobs / 100, (1000 + ((7919 * jobs) % 59_000)) / 1000];
      text += `${arrival},1,${runtime},1,0.5\n`;
      makespan = Math.max(makespan, arrival + runtime);
    }
    appendFileSync(path, text);
    bytes += text.length;
  }
  return { jobs, makespan };
}

const cwd = mkdtempSync(join(tmpdir(), 'virga-streaming-'));
try {
  const { jobs, makespan } = writeTrace(join(cwd, 'jobs.csv'));
  const scenario = {
    model: 'cluster',
    fleet: { hosts: { standard: { count: 500, cores: 16, memory: '64GB' } } },
    jobs: { logged: { trace: 'jobs.csv' } },
  };
  writeFileSync(join(cwd, 'scenario.json'), JSON.stringify(scenario));
  const args = [
    '--import',
    `data:text/javascript,${AT_EXIT}`,
    CLI,
    'run',
    'scenario.json',
    '--json',
  ];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);

  const { metrics } = JSON.parse(stdout).points[0];
  const use = JSON.parse(stderr.trim().split('\n').at(-1));
  const megabytes = Math.round((use.maxRSS * 1024) / 1e6);
  const seconds = ((use.userCPUTime + use.systemCPUTime) / 1e6).toFixed(1);
  console.log(`A trace of ${BYTES / 1e6} MB and ${jobs} jobs took ${seconds} CPU s.`);
  for (const [holds, what] of [
    [metrics['jobs.completed'].mean === jobs, `jobs completed: ${metrics['jobs.completed'].mean}`],
    [metrics.makespan.mean === makespan, `makespan: ${metrics.makespan.mean} s (${makespan})`],
    [megabytes < MAX_MEGABYTES, `peak memory: ${megabytes} MB (under ${MAX_MEGABYTES})`],
  ]) {
    console.log(`  ${holds ? 'ok    ' : 'MISSED'}  ${what}`);
    if (!holds) process.exitCode = 1;
  }
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
