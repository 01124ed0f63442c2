/** How large a file may be. Each limit is far above real use, and is reached within 1 GB of memory. */
import { InputError } from '../schema/errors.ts';

const MB = 1e6;

/** Any file, before or after decompression. */
export const LARGEST_FILE = 64_000 * MB;
/** Gzip data may expand this many times, once it has passed `FREE_EXPANSION`. Real logs reach 20. */
export const MOST_EXPANSION = 200;
export const FREE_EXPANSION = 50 * MB;
/** Scenarios, workflows and small tables, which become many times their size in objects. */
export const LARGEST_DOCUMENT = 50 * MB;
/** A Parquet file, and each of its row groups once decompressed. */
export const LARGEST_PARQUET = 250 * MB;
export const MOST_ROWS_IN_GROUP = 5_000_000;
export const LONGEST_LINE = 1 * MB;
export const MOST_COLUMNS = 10_000;
/** Of a table that is kept as text. */
export const MOST_CELLS = 5_000_000;

export function showSize(bytes: number): string {
  return bytes < 1000 * MB ? `${bytes / MB} MB` : `${bytes / (1000 * MB)} GB`;
}

export function tooLarge(file: string, limit: string): InputError {
  return new InputError(`the file is over the limit of ${limit}. Use a part of it.`, { file });
}
