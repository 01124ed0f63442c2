import { expect, test } from 'vitest';
import { csvLine, readCsv } from '../../src/traces/csv.ts';
import { sourceOf } from '../support/files.ts';

test('a table keeps its line numbers past titles, blank rows and quoted line breaks', async () => {
  const { header, rows } = await readCsv(sourceOf('sep=;\nSurvey\nname;count;\n"a\nb";1\n;;\nc\n'));
  expect(header).toEqual(['name', 'count']);
  expect(rows).toEqual([
    { line: 4, cells: ['a\nb', '1'] },
    { line: 7, cells: ['c', ''] },
  ]);
});

test.each([
  ['a,b\n1,2\n1,2,3\n', 'input:3: this row has 3 cells'],
  ['a,b\n1,2\n"1,2\n', 'input:3: a quote is not closed'],
  ['\n', 'input:1: the file is empty'],
])('%j is refused', async (content, message) => {
  await expect(readCsv(sourceOf(content))).rejects.toThrow(message);
});

test("users' text stays text in a cell", () => {
  expect(csvLine([-1.5, null, NaN, 'plain', 'a,"b"', '=1+1', '@x\ny'])).toBe(
    `-1.5,,,plain,"a,""b""","'=1+1","'@x\ny"\n`,
  );
});
