/** Carries out runs in this process, each within its time limit. */
import { createContext, Script } from 'node:vm';
import type { Watch } from '../run/policies.ts';
import { simulate } from '../run/simulate.ts';
import { type Inputs, loadPoint, type RunResult, type RunSpec } from '../run/spec.ts';
import { InputError, messageOf, PolicyError } from '../schema/errors.ts';
import type { Executor } from '../study/execute.ts';
import { codeOf } from './files.ts';

export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

function explain(error: unknown, { timeout }: RunSpec, { inside }: Watch): string {
  if (error instanceof PolicyError || error instanceof InputError) return error.message;
  if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT')
    return `Virga itself failed, which is a bug: ${messageOf(error)}`;
  return inside === undefined
    ? `it timed out after ${timeout} s. Raise study.timeout, or make the run smaller.`
    : `it timed out after ${timeout} s, inside the policy ${inside}. Look for an endless loop, or raise study.timeout.`;
}

export class Runner implements Executor {
  // Code run from a script can be stopped midway, even in an endless loop, and the process lives on.
  private readonly script = new Script('action()');
  private readonly context = createContext({});
  private readonly points = new Map<number, ReturnType<typeof loadPoint>>();

  /** A runner serves one study, whose points it knows by number. */
  constructor(private readonly inputs: Inputs) {}

  async run(specs: Iterable<RunSpec>, finished: (result: RunResult) => void): Promise<void> {
    for (const spec of specs) {
      finished(await this.runOne(spec));
      // Lets signals and the progress bar in.
      await new Promise(setImmediate);
    }
  }

  async runOne(run: RunSpec): Promise<RunResult> {
    const { point, replication } = run;
    const watch: Watch = {};
    try {
      const { model, settings } = await this.load(run);
      this.context.action = () => simulate(model, settings, run, watch);
      const limits = {
        timeout: Math.ceil(1000 * run.timeout),
        breakOnSigint: true,
        displayErrors: false,
      };
      return {
        point,
        replication,
        ...(this.script.runInContext(this.context, limits) as ReturnType<typeof simulate>),
      };
    } catch (error) {
      if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') throw new Interrupted();
      if (process.env.VIRGA_DEBUG) console.error(error);
      return { point, replication, error: explain(error, run, watch) };
    }
  }

  private load({ point, spec }: RunSpec): ReturnType<typeof loadPoint> {
    if (this.points.size > 1000) this.points.clear();
    const loaded = this.points.get(point) ?? loadPoint(spec, this.inputs);
    this.points.set(point, loaded);
    return loaded;
  }
}
