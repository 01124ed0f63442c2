// Bundles src into dist. Development dependencies are bundled, for a quick start; the rest are not.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { restoreConstants } from './restore-constants.js';

process.chdir(join(dirname(fileURLToPath(import.meta.url)), '..'));
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const PLACEHOLDER = 'engine-hash-placeholder';

const { outputFiles, metafile } = await build({
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    'pool-worker': 'src/node/pool-worker.ts',
    manual: 'src/report/manual.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Zod is a dependency for the sake of our type declarations; bundled, it loads much faster.
  external: Object.keys(dependencies).filter((name) => name !== 'zod'),
  define: { ENGINE_HASH: JSON.stringify(PLACEHOLDER) },
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
  legalComments: 'none',
  metafile: true,
  write: false,
  logLevel: 'warning',
});

mkdirSync('dist', { recursive: true });
for (const file of readdirSync('dist')) if (file.endsWith('.js')) rmSync(join('dist', file));
const hash = createHash('sha256');
for (const { text } of outputFiles) hash.update(text);
const engine = hash.digest('hex');
for (const { path, text } of outputFiles) {
  writeFileSync(path, restoreConstants(text).replaceAll(PLACEHOLDER, engine), {
    mode: text.startsWith('#!') ? 0o755 : 0o644,
  });
}

/** The licences of everything that was bundled, each text once. */
function notices() {
  const folders = Object.keys(metafile.inputs).flatMap(
    (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
  );
  const packagesByText = new Map();
  for (const folder of new Set(folders)) {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const text =
      files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n') ||
      `Licence: ${license}`;
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), name]);
  }
  return Array.from(
    packagesByText,
    ([text, names]) => `${names.sort().join('\n')}\n\n${text}`,
  ).join(`\n${'='.repeat(80)}\n`);
}
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices());

const { scenarioSchema } = await import('../dist/manual.js');
writeFileSync('dist/schema.json', JSON.stringify(await scenarioSchema()));
