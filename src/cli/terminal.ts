/** Results go to standard output; progress, warnings and errors go to standard error. */
import { SingleBar } from 'cli-progress';
import Table from 'cli-table3';
import type { Grid } from '../report/grids.ts';
import type { Progress } from '../study/execute.ts';

/** Users' text stays text: control characters could otherwise drive the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function warn(message: string): void {
  tell(`warning: ${message}`);
}

const BORDERS = ['top', 'bottom', 'left', 'right', 'mid'];
const CORNERS = ['top-mid', 'top-left', 'top-right', 'bottom-mid', 'bottom-left', 'bottom-right'];
const JOINTS = ['left-mid', 'mid-mid', 'right-mid', 'middle'];
const NO_LINES = Object.fromEntries([...BORDERS, ...CORNERS, ...JOINTS].map((name) => [name, '']));

export function printGrid({ title, head, rows, labels }: Grid): void {
  const table = new Table({
    chars: NO_LINES,
    style: { head: [], border: [], 'padding-left': 2, 'padding-right': 0 },
    colAligns: (rows.at(0) ?? head).map((_, column) => (column < labels ? 'left' : 'right')),
  });
  table.push(...[head, ...rows].filter((row) => row.length > 0).map((row) => row.map(printable)));
  print(`${title}\n${table.toString().replace(/ +$/gm, '')}\n`);
}

/** Runs `action` under a progress bar, which is drawn only on a terminal and for several runs. */
export async function withProgress<T>(
  label: string,
  action: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const format = '{label}{bar} {value}/{total} runs, {eta_formatted} left';
  const bar = new SingleBar({
    format,
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
    etaBuffer: 200,
  });
  try {
    return await action(({ done, total }) => {
      if (done === 0 && total > 1) bar.start(total, 0, { label: label && `${label} ` });
      else bar.update(done);
    });
  } finally {
    bar.stop();
  }
}
