/** Dates as Unix seconds. One with no offset is in UTC, whatever the machine's time zone. */
/* eslint-disable no-restricted-globals -- Only the calendar is used, never the clock. */
import { InputError, show } from '../schema/errors.ts';
import { DAY, HOUR } from '../schema/units.ts';
import type { Column } from './columns.ts';
import { RowCounts } from './row-counts.ts';
import type { Row, Table } from './table.ts';

export type DateOrder = 'day-first' | 'month-first';

/** No trace waits three years for its first row, so one that starts later is in Unix time. */
export const EARLIEST_DATE = 1e8;

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const DATE = String.raw`(\d{1,4}|[a-z]{3,9})[-/. ](\d{1,2}|[a-z]{3,9}),?[-/. ](\d{1,4})`;
const TIME = String.raw`(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)?`;
const ZONE = String.raw`z|(?:utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?`;
const WRITTEN = new RegExp(`^${DATE}(?:(?:t|,? )${TIME})? ?(?:${ZONE})$`);
const EITHER_ORDER = /^(\d{1,2})[-/.](\d{1,2})[-/.]\d{2}/;

function monthOf(part: string): number {
  return Number(part) || MONTHS.indexOf(part.slice(0, 3)) + 1;
}

function partsOf(a: string, b: string, c: string, order?: DateOrder): [number, number, number] {
  if (/^\d{4}$/.test(a)) return [Number(a), monthOf(b), Number(c)];
  const year = c.length === 2 ? Number(c) + (Number(c) < 70 ? 2000 : 1900) : Number(c);
  const hasName = Number.isNaN(Number(a) + Number(b));
  const isMonthFirst = hasName ? Number.isNaN(Number(a)) : order === 'month-first';
  if (!hasName && !order && Number(a) !== Number(b)) return [NaN, NaN, NaN];
  return isMonthFirst ? [year, monthOf(a), Number(b)] : [year, monthOf(b), Number(a)];
}

/** NaN if it is no date, or if it needs an `order` and has none. */
export function parseDate(text: string, order?: DateOrder): number {
  const match = WRITTEN.exec(text.toLowerCase().replace(/\s+/g, ' '));
  if (!match) return NaN;
  const [year, month, day] = partsOf(match[1], match[2], match[3], order);
  const [hour, minute, second, , , zoneHours, zoneMinutes] = match
    .slice(4)
    .map((part: string | undefined) => Number(part?.replace(',', '.') ?? 0));
  const half = match.at(7);
  const midnight = new Date(Date.UTC(year, month - 1, day));
  const exists = year >= 1000 && midnight.getUTCMonth() === month - 1 && day <= 31;
  if (!exists || hour > (half ? 12 : 24) || minute > 59 || second >= 61) return NaN;
  const hours = half ? (hour % 12) + (half === 'pm' ? 12 : 0) : hour;
  const offset = (match[8] === '-' ? -60 : 60) * (60 * zoneHours + zoneMinutes);
  return midnight.getTime() / 1000 + HOUR * hours + 60 * minute - offset + second;
}

/** As in 2021-01-01T00:00:00Z. */
export function showDate(seconds: number): string {
  const date = new Date(Math.round(seconds) * 1000);
  return Number.isNaN(date.getTime()) ? `${seconds} s` : date.toISOString().replace('.000', '');
}

/** Unix time may count seconds, or thousandths, millionths or billionths; its size tells which. */
export function unixSeconds(value: number): number {
  return value < 1e11 ? value : value / (value < 1e14 ? 1e3 : value < 1e17 ? 1e6 : 1e9);
}

/** The order that some date of the column proves, by a day above 12. */
async function orderIn(table: Table, column: Column): Promise<DateOrder | undefined> {
  let order: DateOrder | undefined;
  let doubt: InputError | undefined;
  await table.forEach((row) => {
    const [, a, b] = (order ? [] : (EITHER_ORDER.exec(row.text(column)) ?? [])).map(Number);
    if (a > 12 || b > 12) order = a > 12 ? 'day-first' : 'month-first';
    if (a === b || doubt) return;
    doubt = new InputError(
      `${show(row.text(column))} may have its day or its month first. Add "dates: day-first" or "dates: month-first" beside the file's name in the scenario.`,
      { file: table.file, line: row.line },
    );
  }, new RowCounts());
  if (doubt && !order) throw doubt;
  return order;
}

/** A spreadsheet's days since 1900 would pass for a few hours of seconds. */
function isSerial(cells: readonly string[], name: string): boolean {
  if (!cells.every((cell) => /^(3[6-9]|4\d)\d{3}([.,]\d+)?$/.test(cell))) return false;
  if (cells.length > 0 && /date|stamp/i.test(name)) return true;
  // Times of day have long fractions, which come to whole seconds.
  const long = cells.filter((cell) => cell.length > 12);
  const seconds = long.map((cell) => DAY * Number(cell.replace(',', '.')));
  return long.length > 0 && seconds.every((each) => Math.abs(each - Math.round(each)) < 0.005);
}

/** Reads a column of dates, Unix times or plain seconds, as seconds. */
export async function timesIn(
  table: Table,
  column: Column,
  given?: DateOrder,
): Promise<(row: Row) => number> {
  const cells = table.sample.map((row) => row.at(column.index) ?? '');
  const hasUnit = column.times !== column.over;
  if (!hasUnit && isSerial(cells, column.name)) {
    const problem = `${column.name} holds a spreadsheet's day numbers, such as ${cells[0]}.`;
    throw new InputError(`${problem} Format them as dates, and save it again.`, table.top);
  }
  const mayDoubt = cells.some((cell) => EITHER_ORDER.test(cell));
  const order = given ?? (mayDoubt ? await orderIn(table, column) : undefined);
  const fix = `Write a number of seconds, or a date such as 2024-01-31 18:00${order ? ` (this column's are ${order})` : ''}.`;
  return (row) => {
    const value = row.value(column);
    if (!Number.isNaN(value)) return hasUnit ? value : unixSeconds(value);
    const date = parseDate(row.text(column), order);
    return Number.isNaN(date) ? table.refuse(row, column, fix) : date;
  };
}
