// How long `virga --help` takes, against a Node that does nothing.
import { join } from 'node:path';
import { ROOT } from './harness.js';

export default function (bench) {
  const [bare, help] = [[bench.file('empty.js', '')], [join(ROOT, 'dist', 'cli.js'), '--help']].map(
    (args) => bench.median(21, () => bench.measure(process.execPath, args)),
  );
  bench.note(`bare Node ${bare.cpu.toFixed(3)} CPU s, --help ${help.cpu.toFixed(3)}`);
  bench.atMost('--help', help.cpu / bare.cpu, 2, 'times bare Node');
}
