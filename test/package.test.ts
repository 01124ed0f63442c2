import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { userProject } from './support/installed.ts';

test('the packed files run with only the declared dependencies', () => {
  const { folder, command } = userProject();
  const args = [command, 'run', 'own-policy', '--set', 'duration=2h'];
  const output = execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  expect(output).toContain('headroom.ts');
  expect(readdirSync(join(folder, 'results', 'own-policy'))).toContain('report.html');
});
