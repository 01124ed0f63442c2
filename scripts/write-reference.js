import { mkdirSync, writeFileSync } from 'node:fs';
import { referencePages } from '../dist/manual.js';

mkdirSync('docs/reference', { recursive: true });
for (const [file, text] of Object.entries(await referencePages())) {
  writeFileSync(`docs/reference/${file}`, text);
}
