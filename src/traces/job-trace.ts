/** Reads a job trace in whichever format it is. */
import { InputError } from '../schema/errors.ts';
import type { Reader, Source } from '../schema/file.ts';
import type { JobLog } from './job-log.ts';
import { textChunks } from './lines.ts';
import { readSwf, SWF_FIELDS } from './swf.ts';
import { readTaskTrace } from './task-trace.ts';

const SWF_START = new RegExp(String.raw`^\s*(; *\w+.*:|(-?[\d.]+[ \t]+){${SWF_FIELDS - 1}})`);

async function isSwf(source: Source): Promise<boolean> {
  if (/\.swf(\.gz)?$/i.test(source.name)) return true;
  for await (const text of textChunks(source)) return SWF_START.test(text);
  return false;
}

export const readJobTrace: Reader<JobLog> = async (source, warn) => {
  const log = await ((await isSwf(source)) ? readSwf : readTaskTrace)(source, warn);
  if (log.size > 0) return log;
  throw new InputError('found no job with a known runtime and size. Check the file.', {
    file: source.name,
    line: 1,
  });
};
