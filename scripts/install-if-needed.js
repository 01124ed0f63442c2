// Lets `npm start` and `npm test` work on a fresh clone, and after the lockfile has changed.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (file) =>
  existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
const installed = packagesIn('node_modules/.package-lock.json');
const isStale = Object.entries(packagesIn('package-lock.json')).some(
  ([path, { version, optional }]) =>
    path !== '' && !optional && installed[path]?.version !== version,
);
if (isStale) execSync('npm ci --include=dev --no-audit --no-fund', { stdio: ['ignore', 2, 2] });
