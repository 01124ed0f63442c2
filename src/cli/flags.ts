/** What flags may say, and how their text is read. */
import { InvalidArgumentError } from 'commander';
import type { Shard } from '../study/plan.ts';

export interface ScenarioFlags {
  readonly set?: string[];
  readonly seed?: number;
}

export interface JsonFlag {
  readonly json?: boolean;
}

export const TOPICS = ['models', 'presets', 'examples', 'policies', 'metrics'] as const;
export type Topic = (typeof TOPICS)[number];

export function repeatable(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text)) && Number(text) >= least) {
      return Number(text);
    }
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

export function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a port up to 65535, or 0 for any that is free.');
}

export function shard(text: string): Shard {
  const parts = /^(\d+)\/(\d+)$/.exec(text);
  if (!parts) throw new InvalidArgumentError('Write I/N, as in 1/4 for the first of four.');
  return { index: Number(parts[1]), count: Number(parts[2]) };
}

export function names(text: string, earlier: readonly string[] = []): string[] {
  const listed = text.split(',').map((name) => name.trim());
  if (listed.includes('')) throw new InvalidArgumentError('List names between commas, as in a,b.');
  return [...new Set([...earlier, ...listed])];
}

export function category(
  text: string,
  earlier?: Record<string, string[]>,
): Record<string, string[]> {
  const parts = /^([^=]+)=(.*)$/.exec(text);
  if (!parts) throw new InvalidArgumentError('Give a name and its factors, as in failures=a,b.');
  return { ...earlier, [parts[1]]: names(parts[2]) };
}

export function correlationBound(text: string): number {
  if (Number(text) > 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number above 0 and up to 1.');
}
