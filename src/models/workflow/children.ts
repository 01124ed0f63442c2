/** Every job's children by number, in one array: a run follows each edge without touching a job. */
import type { TaskGraph } from '../../traces/task-graph.ts';

export class Children {
  /** Kept with the graph, which all of a point's runs share. */
  private static readonly known = new WeakMap<TaskGraph, Children>();

  /** A job's children are `numbers[starts[job]]` up to `numbers[starts[job + 1]]`. */
  readonly starts: Int32Array;
  readonly numbers: Int32Array;
  readonly parentCounts: Int32Array;

  private constructor({ jobs }: TaskGraph) {
    this.starts = new Int32Array(jobs.length + 1);
    this.parentCounts = new Int32Array(jobs.length);
    for (const { number, parents, children } of jobs) {
      this.starts[number + 1] = this.starts[number] + children.length;
      this.parentCounts[number] = parents.length;
    }
    this.numbers = new Int32Array(this.starts[jobs.length]);
    let edge = 0;
    for (const { children } of jobs) {
      for (const { number } of children) this.numbers[edge++] = number;
    }
  }

  static of(graph: TaskGraph): Children {
    const children = Children.known.get(graph) ?? new Children(graph);
    Children.known.set(graph, children);
    return children;
  }
}
