/** Results go to standard output; progress, warnings and errors go to standard error. */
import { SingleBar } from 'cli-progress';
import Table from 'cli-table3';
import { joined } from '../node/files.ts';
import { formatNumber } from '../report/format.ts';
import type { Grid } from '../report/grids.ts';
import { isMap } from '../schema/declare.ts';
import { HOUR } from '../schema/units.ts';
import type { Progress } from '../study/execute.ts';

/** Users' text stays text: control characters could otherwise drive the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** What `JSON.stringify` gives, in pieces down to `depth`, because one string cannot pass 512 MiB. */
export function* jsonPieces(value: unknown, depth: number, margin = '\n'): Generator<string> {
  const isList = Array.isArray(value);
  const entries =
    depth > 0 && (isList || isMap(value))
      ? Object.entries(value).filter(([, item]) => item !== undefined)
      : [];
  if (entries.length === 0) {
    yield JSON.stringify(value, null, 2).replaceAll('\n', margin);
    return;
  }
  for (const [i, [key, item]] of entries.entries()) {
    yield `${i > 0 ? ',' : isList ? '[' : '{'}${margin}  ${isList ? '' : `${JSON.stringify(key)}: `}`;
    yield* jsonPieces(item, depth - 1, `${margin}  `);
  }
  yield `${margin}${isList ? ']' : '}'}`;
}

export function printJson(value: unknown): void {
  // As bytes, which take a fraction of the memory while they wait for a slow reader.
  for (const text of joined(jsonPieces(value, 2))) process.stdout.write(Buffer.from(text));
  process.stdout.write('\n');
}

/** A message may quote a mistyped argument, and that may be a URL with a password. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message.replace(/:\/\/\S*@/g, '://***@'))}\n`);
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

const REDRAW_MILLISECONDS = 100;
const LOG_MILLISECONDS = 30_000;

/** From the pace of all the runs so far, because a study's points may differ widely in cost. */
export function describeProgress({ done, total }: Progress, seconds: number): string {
  const count = `${formatNumber(done)}/${formatNumber(total)} runs`;
  if (done === 0) return count;
  const left = (seconds / done) * (total - done);
  const [size, unit] = left < 100 ? [1, 's'] : left < 2 * HOUR ? [60, 'min'] : [HOUR, 'h'];
  return `${count}, about ${formatNumber(Math.max(1, left / size), 2)} ${unit} left`;
}

/** Runs `action` under a progress bar or, where there is no terminal, a line now and then. */
export async function withProgress<T>(
  label: string,
  action: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const bar = new SingleBar({
    format: '{bar} {text}',
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  const { isTTY } = process.stderr;
  let start = 0;
  let shown = 0;
  try {
    return await action((progress) => {
      const { done, total } = progress;
      const now = performance.now();
      if (done === 0) start = shown = now;
      else if (now - shown < (isTTY ? REDRAW_MILLISECONDS : LOG_MILLISECONDS)) return;
      shown = now;
      const text = `${label} ${describeProgress(progress, (now - start) / 1000)}`.trimStart();
      if (!isTTY) {
        if (done > 0) tell(text);
      } else if (done === 0 && total > 1) bar.start(total, 0, { text });
      else bar.update(done, { text });
    });
  } finally {
    bar.stop();
  }
}
