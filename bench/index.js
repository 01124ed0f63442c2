// Runs every `*.bench.js`, or those named on the command line. Exits 1 if a target is missed.
import { readdirSync } from 'node:fs';
import { Bench } from './harness.js';

const all = readdirSync(new URL('.', import.meta.url)).flatMap(
  (file) => /^(.*)\.bench\.js$/.exec(file)?.[1] ?? [],
);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}.`);
  process.exit(2);
}

const bench = new Bench();
try {
  for (const name of chosen) {
    console.log(`\n${name}`);
    await (await import(`./${name}.bench.js`)).default(bench);
  }
} finally {
  bench.close();
}
console.log(
  bench.missed === 0 ? '\nEvery target that was measured holds.' : `\n${bench.missed} missed.`,
);
process.exitCode = bench.missed === 0 ? 0 : 1;
