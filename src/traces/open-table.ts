/** Opens a table of either kind, by its content. */
import type { Source } from '../schema/file.ts';
import { layoutOf } from './layout.ts';
import { RowCounts } from './row-counts.ts';
import type { Table } from './table.ts';
import { TextTable } from './text-table.ts';
import { checkIsText, decodeText, hasMark, readHead } from './text.ts';

/** `names` are some columns that the reader expects, by which to tell the header from titles. */
export async function openTable(
  source: Source,
  names: readonly string[] = [],
  counts = new RowCounts(),
): Promise<Table> {
  const { bytes, isWhole } = await readHead(source);
  if (hasMark(bytes, 'PAR1')) return (await import('./parquet.ts')).openParquet(source, counts);
  checkIsText(bytes, source.name);
  // The head may end within a line, and even within a character.
  const end = isWhole ? -1 : bytes.findLastIndex((byte) => byte === 10 || byte === 13);
  const text = decodeText(end < 0 ? bytes : bytes.subarray(0, end + 1));
  return new TextTable(source, layoutOf(text.replace(/\uFFFD$/, ''), names), counts);
}
