/** A study's results by point, metric and replication, whatever order the runs finished in. */
import type { Table } from '../infra/outputs.ts';
import type { RunResult } from '../run/spec.ts';

/** Every point's values, at eight bytes for each run and metric. NaN stands for none. */
class Columns {
  readonly finished: Uint8Array;
  readonly values = new Map<string, Float64Array>();
  /** Most runs report the same metrics, so they share one list of names. */
  private readonly lists = new Map<string, readonly string[]>();

  constructor(runs: number) {
    this.finished = new Uint8Array(runs);
  }

  /** Returns the names of the run's metrics. */
  set(run: number, metrics: Readonly<Record<string, number | null>>): readonly string[] {
    this.finished[run] = 1;
    const names = Object.keys(metrics);
    for (const name of names) {
      let column = this.values.get(name);
      if (!column)
        this.values.set(name, (column = new Float64Array(this.finished.length).fill(NaN)));
      column[run] = metrics[name] ?? NaN;
    }
    const key = names.join('\n');
    if (!this.lists.has(key)) this.lists.set(key, names);
    return this.lists.get(key) ?? names;
  }
}

export class PointSamples {
  /** From the first replication. */
  tables: readonly Table[] = [];
  findings: readonly string[] = [];
  /** The message of each replication that failed. */
  readonly errors = new Map<number, string>();
  /** How many replications finished. */
  replications = 0;

  /** One more than the last replication that finished. */
  private length = 0;
  /** The first replication that reported each list of metrics. */
  private readonly firstWith = new Map<readonly string[], number>();

  /** The point's runs stand in `columns` from `start` on. */
  constructor(
    private readonly columns: Columns,
    private readonly start: number,
  ) {}

  /** The replications that finished. */
  get finished(): number[] {
    return Array.from({ length: this.length }, (_, replication) => replication).filter(
      (replication) => this.columns.finished[this.start + replication],
    );
  }

  /** In the order that the model reports them. */
  get metrics(): string[] {
    const lists = [...this.firstWith].sort(([, a], [, b]) => a - b);
    return [...new Set(lists.flatMap(([names]) => names))];
  }

  /** Null where the run failed or did not measure the metric. */
  value(metric: string, replication: number): number | null {
    const value = this.columns.values.get(metric)?.[this.start + replication] ?? NaN;
    return Number.isNaN(value) ? null : value;
  }

  /** By replication. */
  values(metric: string): (number | null)[] {
    const values: (number | null)[] = [];
    for (let i = 0; i < this.length; i++) values.push(this.value(metric, i));
    return values;
  }

  add(result: RunResult): void {
    const { replication } = result;
    if (this.columns.finished[this.start + replication]) return;
    if ('error' in result) {
      this.errors.set(replication, result.error);
      return;
    }
    this.errors.delete(replication);
    this.replications++;
    this.length = Math.max(this.length, replication + 1);
    if (result.tables) this.tables = result.tables;
    if (result.findings) this.findings = result.findings;
    const names = this.columns.set(this.start + replication, result.metrics);
    this.firstWith.set(names, Math.min(replication, this.firstWith.get(names) ?? Infinity));
  }
}

/** Replications beyond those asked for are left out, so the answer does not depend on the folder. */
export async function collectSamples(
  results: Iterable<RunResult> | AsyncIterable<RunResult>,
  points: number,
  replications: number,
): Promise<PointSamples[]> {
  const columns = new Columns(points * replications);
  const samples = Array.from(
    { length: points },
    (_, i) => new PointSamples(columns, i * replications),
  );
  for await (const result of results)
    if (result.replication < replications) samples[result.point].add(result);
  return samples;
}
