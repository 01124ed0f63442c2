// Bundles src into dist. Development dependencies are bundled, for a quick start; the rest are not.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { notices } from './notices.js';
import { bytecodeOf, toPart } from './parts.js';

process.chdir(join(dirname(fileURLToPath(import.meta.url)), '..'));
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const entryPoints = {
  cli: 'src/cli/main.ts',
  index: 'src/index.ts',
  'pool-worker': 'src/node/pool-worker.ts',
  manual: 'src/report/manual.ts',
};

const { outputFiles, metafile } = await build({
  entryPoints,
  absWorkingDir: process.cwd(),
  outdir: 'dist/parts',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Zod is a dependency for the sake of our type declarations; bundled, it loads much faster.
  external: Object.keys(dependencies).filter((name) => name !== 'zod'),
  define: { 'import.meta.url': 'LOADER_URL' },
  legalComments: 'none',
  metafile: true,
  write: false,
  logLevel: 'warning',
});

for (const folder of ['dist/parts', 'dist/bytecode']) {
  rmSync(folder, { recursive: true, force: true });
}
mkdirSync('dist/parts', { recursive: true });
const hash = createHash('sha256');
for (const { text } of outputFiles) hash.update(text);
const loader = readFileSync('scripts/loader.js', 'utf8');
writeFileSync('dist/loader.js', loader.replace('ENGINE_HASH', hash.digest('hex')));

const { BYTECODE } = await import('../dist/loader.js');
mkdirSync(BYTECODE, { recursive: true });
for (const { path, text } of outputFiles) {
  const part = toPart(text);
  const name = basename(path);
  writeFileSync(path, part);
  writeFileSync(join(BYTECODE, `${name}.bin`), bytecodeOf(part, `dist/parts/${name}`));
}

// Each entry point is an ES module that loads its part.
for (const name of Object.keys(entryPoints)) {
  const { exports } = metafile.outputs[`dist/parts/${name}.js`];
  const lines = [
    ...(name === 'cli' ? ['#!/usr/bin/env node'] : []),
    "import { load } from './loader.js';",
    `const part = load('./${name}.js');`,
    ...exports.map(
      (each) => `export ${each === 'default' ? each : `const ${each} =`} part.${each};`,
    ),
  ];
  writeFileSync(`dist/${name}.js`, `${lines.join('\n')}\n`, {
    mode: name === 'cli' ? 0o755 : 0o644,
  });
}

writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices(metafile));

const { scenarioSchema } = await import('../dist/manual.js');
writeFileSync('dist/schema.json', JSON.stringify(await scenarioSchema()));
