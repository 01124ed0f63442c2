import type { RunSpec } from '../run/spec.ts';

const LARGEST_BATCH = 500;

/** Deals out runs in batches that last about `milliseconds`, to spread the cost of a message. */
export class Batcher {
  private readonly waiting: Iterator<RunSpec>;
  private readonly returned: RunSpec[] = [];
  private size = 1;

  constructor(
    specs: Iterable<RunSpec>,
    private readonly milliseconds: number,
  ) {
    this.waiting = specs[Symbol.iterator]();
  }

  /** Empty once all are dealt. */
  take(most = LARGEST_BATCH): RunSpec[] {
    const size = Math.min(this.size, most, LARGEST_BATCH);
    const runs = this.returned.splice(0, size);
    while (runs.length < size) {
      const next = this.waiting.next();
      if (next.done) break;
      runs.push(next.value);
    }
    return runs;
  }

  /** Hears how long the first `done` runs of a batch took. The rest proved too slow, and are dealt again. */
  settle(runs: readonly RunSpec[], done: number, milliseconds: number): void {
    this.returned.push(...runs.slice(done));
    const fitting = Math.floor((done * this.milliseconds) / milliseconds);
    this.size = Math.max(1, Math.min(fitting, 2 * done));
  }
}
