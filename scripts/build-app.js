// Bundles src/ui into dist/app, a flat folder of static files. It needs the schema that build.js writes.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { notices } from './notices.js';

process.chdir(join(dirname(fileURLToPath(import.meta.url)), '..'));
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const OUT = 'dist/app';
const PLACEHOLDER = 'engine-hash-placeholder';

/** The presets, examples and their data. A browser runs no policy file, nor a scenario that names one. */
function shippedFiles() {
  const paths = ['examples', 'presets'].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
      .sort(),
  );
  const files = paths
    .filter((path) => statSync(path).isFile() && !/^presets\/claims\/|\.(ts|js|sh)$/.test(path))
    .map((path) => [path, readFileSync(path)])
    .filter(([, bytes]) => isUtf8(bytes) && !/^[^#\n]*\w\.[jt]s\b/m.test(bytes));
  return Object.fromEntries(files.map(([path, bytes]) => [path, String(bytes)]));
}

const { outputFiles, metafile } = await build({
  entryPoints: ['main.ts', 'desk.ts', 'runner.ts', 'style.css'].map((file) => `src/ui/${file}`),
  outdir: OUT,
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  define: {
    APP_ENGINE: JSON.stringify({ version, hash: PLACEHOLDER }),
    SCENARIO_SCHEMA: readFileSync('dist/schema.json', 'utf8'),
    SHIPPED_FILES: JSON.stringify(shippedFiles()),
  },
  // Zod would otherwise try eval, which the page's policy forbids. It reads this as it loads.
  banner: { js: 'globalThis.__zod_globalConfig??={jitless:true};' },
  legalComments: 'none',
  metafile: true,
  write: false,
  logLevel: 'warning',
});

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT);
const hash = createHash('sha256');
for (const { text } of outputFiles) hash.update(text);
const engine = hash.digest('hex');
for (const { path, text } of outputFiles) writeFileSync(path, text.replaceAll(PLACEHOLDER, engine));
for (const file of ['index.html', 'icon.svg']) copyFileSync(`src/ui/${file}`, join(OUT, file));
copyFileSync('LICENSE', join(OUT, 'LICENSE.txt'));
writeFileSync(join(OUT, 'THIRD-PARTY-NOTICES.txt'), notices(metafile));
