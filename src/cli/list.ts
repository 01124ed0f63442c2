import { readFileSync } from 'node:fs';
import { MODELS } from '../models/index.ts';
import { shipped } from '../node/installation.ts';
import { notesOf } from '../schema/declare.ts';
import { Reference } from '../schema/reference.ts';
import { type JsonFlag, type Topic, TOPICS } from './flags.ts';
import { printJson } from './json.ts';
import { printGrid } from './table.ts';

/** Rows of a name and what it is, under a title. */
type Listing = Record<string, [name: string, about: string][]>;

/** A shipped scenario says what it is in its first line. */
function scenarios(folder: 'presets' | 'examples'): [string, string][] {
  return Array.from(shipped(folder), ([name, path]) => [
    name,
    readFileSync(path, 'utf8').split('\n')[0].replace(/^#\s*/, ''),
  ]);
}

async function listing(topic: Topic): Promise<Listing> {
  if (topic === 'presets' || topic === 'examples') return { [topic]: scenarios(topic) };
  const models = await Promise.all(
    Object.entries(MODELS).map(async ([name, load]) => [name, await load()] as const),
  );
  if (topic === 'models') return { models: models.map(([name, { about }]) => [name, about]) };
  const lists: Listing = {};
  const reference = new Reference();
  for (const [name, { options, metrics }] of models) {
    if (topic === 'metrics') {
      lists[`${name} metrics`] = Object.entries(metrics).map(([metric, { about, symbol }]) => [
        metric,
        symbol ? `${about} (${symbol})` : about,
      ]);
      continue;
    }
    const schedulers = reference
      .linesOf(notesOf(options).fields ?? {})
      .filter(({ key }) => key.startsWith('scheduler: '));
    lists[`${name} schedulers`] = schedulers.map(({ key, about }) => [
      key.slice('scheduler: '.length),
      about,
    ]);
  }
  for (const [kind, forms] of reference.shared) {
    if (kind.endsWith(' policy')) {
      lists[kind.replace(/y$/, 'ies')] = forms.map(({ name, about }) => [name, about]);
    }
  }
  return lists;
}

export async function list(topic: Topic | undefined, { json }: JsonFlag): Promise<void> {
  const listings = await Promise.all((topic ? [topic] : TOPICS).map(listing));
  const lists = listings
    .flatMap((each) => Object.entries(each))
    .filter(([, rows]) => rows.length > 0);
  if (json) {
    printJson(Object.fromEntries(lists.map(([title, rows]) => [title, Object.fromEntries(rows)])));
  } else for (const [title, rows] of lists) printGrid({ title, head: [], rows, labels: 2 });
}
