/** Reads the demand of a set of VMs, one file each, in whichever format it is. */
import { Tally } from '../kernel/accumulators.ts';
import { InputError } from '../schema/errors.ts';
import type { Reader } from '../schema/file.ts';
import { forEachFile } from './archive.ts';
import { isBitbrains, parseBitbrains } from './bitbrains.ts';
import type { DemandSeries } from './demand-series.ts';
import { parsePlanetLab } from './planetlab.ts';

export interface DemandTrace {
  readonly format: 'PlanetLab' | 'Bitbrains';
  /** In bytewise order of name. */
  readonly vms: readonly DemandSeries[];
  /** What was mended or left out, each with its count. */
  readonly repairs: readonly string[];
}

export const readDemandTrace: Reader<DemandTrace> = async (source, warn) => {
  const vms: DemandSeries[] = [];
  const counts = new Map<string, number>();
  const repair = (what: string): void => void counts.set(what, (counts.get(what) ?? 0) + 1);
  let format = undefined as DemandTrace['format'] | undefined;
  await forEachFile(source, (file, text) => {
    const found = isBitbrains(text) ? 'Bitbrains' : 'PlanetLab';
    const series = (found === 'Bitbrains' ? parseBitbrains : parsePlanetLab)(text, file, repair);
    if (found !== (format ??= found)) {
      const problem = `this is a ${found} file among ${format} files. Keep one format in a trace.`;
      throw new InputError(problem, { file, line: 1 });
    }
    if (series) vms.push({ name: file.replace(/^.*[/\\]/s, ''), ...series });
  });
  if (!format || vms.length === 0) {
    throw new InputError('found no VM. Name a folder or a tar archive with one file for each VM.', {
      file: source.name,
    });
  }
  const repairs = Array.from(counts, ([what, count]) => `${count} ${what}`);
  for (const each of repairs) warn(`${each}.`);
  return { format, vms, repairs };
};

export interface DemandFacts extends Pick<DemandTrace, 'format' | 'repairs'> {
  readonly vms: number;
  readonly samples: number;
  /** Over all samples, in percent of each VM's size. */
  readonly mean: number;
  readonly min: number;
  readonly max: number;
}

export function demandFacts({ format, vms, repairs }: DemandTrace): DemandFacts {
  const tally = new Tally();
  for (const { samples } of vms) for (const sample of samples) tally.add(sample);
  const { count, mean, min, max } = tally;
  return { format, vms: vms.length, samples: count, mean, min, max, repairs };
}
