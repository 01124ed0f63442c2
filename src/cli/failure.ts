import { reasonOf } from '../node/files.ts';
import { Interrupted } from '../node/runner.ts';
import { InputError } from '../schema/errors.ts';
import { interrupt, tell } from './terminal.ts';

/** Tells what went wrong, with no stack trace unless VIRGA_DEBUG is set, and returns the exit code. */
export function tellError(error: unknown): number {
  if (error instanceof Interrupted) interrupt();
  if (process.env.VIRGA_DEBUG) console.error(error);
  tell(`error: ${reasonOf(error)}`);
  return error instanceof InputError ? 2 : 1;
}
