/** A study's results by point, metric and replication, whatever order the runs finished in. */
import type { Table } from '../infra/outputs.ts';
import type { RunResult } from '../run/spec.ts';

export class PointSamples {
  /** From the first replication. */
  tables: readonly Table[] = [];
  findings: readonly string[] = [];
  /** The message of each replication that failed. */
  readonly errors = new Map<number, string>();

  private readonly finished: boolean[] = [];
  /** Each metric's values by replication, and where it first stands among a run's metrics. */
  private readonly columns = new Map<
    string,
    { values: (number | null)[]; replication: number; position: number }
  >();

  /** How many replications finished. */
  get replications(): number {
    return this.finished.filter(Boolean).length;
  }

  /** In the order that the model reports them. */
  get metrics(): string[] {
    const sorted = [...this.columns].sort(
      ([, a], [, b]) => a.replication - b.replication || a.position - b.position,
    );
    return sorted.map(([name]) => name);
  }

  /** By replication; null where the run failed or did not measure the metric. */
  values(metric: string): (number | null)[] {
    const values = this.columns.get(metric)?.values ?? [];
    return Array.from(this.finished, (_, replication) => values[replication] ?? null);
  }

  add(result: RunResult): void {
    const { replication } = result;
    if ('error' in result) {
      if (!this.finished[replication]) this.errors.set(replication, result.error);
      return;
    }
    this.errors.delete(replication);
    this.finished[replication] = true;
    if (result.tables) this.tables = result.tables;
    if (result.findings) this.findings = result.findings;
    Object.entries(result.metrics).forEach(([name, value], position) => {
      let column = this.columns.get(name);
      if (!column || replication < column.replication) {
        this.columns.set(name, (column = { values: column?.values ?? [], replication, position }));
      }
      column.values[replication] = value;
    });
  }
}

/** Replications beyond those asked for are left out, so the answer does not depend on the folder. */
export async function collectSamples(
  results: Iterable<RunResult> | AsyncIterable<RunResult>,
  points: number,
  replications: number,
): Promise<PointSamples[]> {
  const samples = Array.from({ length: points }, () => new PointSamples());
  for await (const result of results)
    if (result.replication < replications) samples[result.point].add(result);
  return samples;
}
