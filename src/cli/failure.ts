import { reasonOf, shortPath } from '../node/files.ts';
import { shipped } from '../node/installation.ts';
import { Interrupted } from '../node/runner.ts';
import { InputError } from '../schema/errors.ts';
import { interrupt, tell } from './terminal.ts';

/** Tells what went wrong, with no stack trace unless VIRGA_DEBUG is set, and returns the exit code. */
export function tellError(error: unknown): number {
  if (error instanceof Interrupted) interrupt();
  if (process.env.VIRGA_DEBUG) console.error(error);
  if (!(error instanceof InputError)) {
    tell(`error: ${reasonOf(error)}`);
    return 1;
  }
  const isInPreset = [...shipped('presets').values()]
    .map(shortPath)
    .includes(error.place?.file ?? '');
  tell(`error: ${error.message}${isInPreset ? ' Change a preset with --set PATH=VALUE.' : ''}`);
  return 2;
}
