/** Runs the parts of the built code (see `scripts/parts.js`). The build copies this file into dist. */
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require('node:fs');
const { join, sep } = require('node:path');
const { fileURLToPath } = require('node:url');
const { Script } = require('node:vm');

const DIST = fileURLToPath(new URL('.', import.meta.url));
/** Only the very Node that did the build uses the bytecode. Any other compiles the text. */
export const BYTECODE = join(
  DIST,
  'bytecode',
  `${process.version}-${process.platform}-${process.arch}`,
);
const PARTS = join(DIST, 'parts');
const loaded = new Map();

function run(name) {
  // `join` for each of some seventy parts would be hot enough for V8 to optimise it.
  const file = sep + name.slice('./'.length);
  const [filename, bytecode] = [PARTS + file, `${BYTECODE}${file}.bin`];
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
  return script.runInThisContext()(load, importLater, import.meta.url, 'ENGINE_HASH');
}

/** `name` is a part, as in `./cli.js`, or else a package. */
export function load(name) {
  if (!name.startsWith('./')) return require(name);
  if (!loaded.has(name)) loaded.set(name, run(name));
  return loaded.get(name);
}

async function importLater(name) {
  return name.startsWith('./') ? load(name) : import(name);
}
