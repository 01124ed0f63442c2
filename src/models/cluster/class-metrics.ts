/** Measures that are kept for all jobs together and, when there are several classes, for each. */
import type { Metrics, Readings } from '../../infra/outputs.ts';
import type { Job, Workload } from './workload/workload.ts';

/** The entries of `values`, with their names under a prefix. */
export function under<T>(prefix: string, values: Readonly<Record<string, T>>): [string, T][] {
  return Object.entries(values).map(([name, value]) => [`${prefix}.${name}`, value]);
}

/** Declares these metrics, and each of them again under `classes.<class>`. */
export function alsoByClass(metrics: Metrics): Metrics {
  const byClass = under('classes.<class>', metrics).map(
    ([name, { unit, about }]) => [name, { unit, about: `${about}, in one class` }] as const,
  );
  return { ...metrics, ...Object.fromEntries(byClass) };
}

export class ByClass<Measures extends { read(): Readings }> {
  readonly all: Measures;
  private readonly each: readonly Measures[];

  constructor(
    private readonly workload: Workload,
    create: () => Measures,
  ) {
    this.all = create();
    this.each = workload.classes.length > 1 ? workload.classes.map(create) : [];
  }

  /** Nothing when there is only one class. */
  ofClass(job: Job): Measures | undefined {
    return this.each.length > 0 ? this.each[this.workload.classNumber(job)] : undefined;
  }

  /** The measures that a job counts in. */
  of(job: Job): Measures[] {
    const own = this.ofClass(job);
    return own ? [this.all, own] : [this.all];
  }

  readClasses(): Readings {
    const { classes } = this.workload;
    return Object.fromEntries(
      this.each.flatMap((measures, i) => under(`classes.${classes[i].name}`, measures.read())),
    );
  }
}
