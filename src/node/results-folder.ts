/**
 * A study's folder: `study.json` says what the study is, and `runs.jsonl` gains a line as each run
 * ends. Running into it again does only what is missing. In its files, points and replications
 * count from 1.
 */
import { appendFileSync, createReadStream, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { readFileSync, truncateSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { FinishedRun, RunKey, RunResult } from '../run/spec.ts';
import { InputError } from '../schema/errors.ts';
import type { Store } from '../study/execute.ts';
import type { Plan } from '../study/plan.ts';
import { FORMAT } from '../study/summary.ts';
import { reasonOf, sha256, shortPath, writeWhole } from './files.ts';
import type { Manifest } from './inputs.ts';
import { ENGINE } from './installation.ts';

/** All that a result depends on. Replication count and time limit are no part of it. */
function identityOf({ seed, study, points }: Plan): string {
  return sha256(
    JSON.stringify([
      ENGINE.hash,
      seed,
      study.streams,
      points.map((point) => sha256(JSON.stringify(point))),
    ]),
  );
}

/** Whether the folder is empty, or holds this very study. */
function isFreeFor(path: string, identity: string): boolean {
  try {
    if (!existsSync(path) || readdirSync(path).every((name) => name === 'study.json.partial'))
      return true;
    return (
      (JSON.parse(readFileSync(join(path, 'study.json'), 'utf8')) as { identity?: unknown })
        .identity === identity
    );
  } catch {
    return false;
  }
}

function choosePath(name: string, out: string | undefined, identity: string): string {
  if (out !== undefined) {
    if (isFreeFor(out, identity)) return resolve(out);
    const holds = existsSync(join(out, 'study.json'))
      ? 'holds a different study'
      : 'is not an empty folder';
    throw new InputError(`${out} ${holds}. Choose another --out, or move it away.`);
  }
  for (let number = 1; ; number++) {
    const path = resolve('results', number === 1 ? name : `${name}-${number}`);
    if (isFreeFor(path, identity)) return path;
  }
}

export class ResultsFolder implements Store {
  private readonly finished = new Set<number>();
  private readonly runsFile: string;

  private constructor(
    readonly path: string,
    private readonly points: number,
  ) {
    this.runsFile = join(path, 'runs.jsonl');
  }

  /** Opens `out`, or else the first of `results/NAME`, `results/NAME-2`... that is free for this study. */
  static async open(
    plan: Plan,
    manifest: Manifest,
    name: string,
    out: string | undefined,
  ): Promise<ResultsFolder> {
    const identity = identityOf(plan);
    const folder = new ResultsFolder(choosePath(name, out, identity), plan.points.length);
    const study = {
      format: FORMAT,
      name,
      identity,
      engine: ENGINE,
      scenario: { ...plan.scenario, seed: plan.seed },
      inputs: Object.entries(manifest).map(([sha256, input]) => ({ name: input.name, sha256 })),
      points: plan.points.map(({ factors }) => factors),
    };
    try {
      mkdirSync(folder.path, { recursive: true });
      folder.write('study.json', [JSON.stringify(study, null, 2), '\n']);
      appendFileSync(folder.runsFile, '');
    } catch (error) {
      throw new InputError(`cannot write to ${shortPath(folder.path)}: ${reasonOf(error)}`);
    }
    for await (const result of folder.results())
      if ('metrics' in result) folder.finished.add(folder.indexOf(result));
    return folder;
  }

  has(key: RunKey, withRecords: boolean): boolean {
    return (
      this.finished.has(this.indexOf(key)) &&
      (!withRecords || existsSync(join(this.recordsPath(key), '.complete')))
    );
  }

  add(result: RunResult): void {
    const { point, replication, records, ...rest } = result as FinishedRun;
    if (records) {
      const path = this.recordsPath(result);
      mkdirSync(path, { recursive: true });
      for (const [name, text] of Object.entries(records))
        writeWhole(join(path, `${name}.csv`), text);
      writeWhole(join(path, '.complete'), []);
    }
    // A run done again for its records has its line already.
    if (this.finished.has(this.indexOf(result))) return;
    appendFileSync(
      this.runsFile,
      `${JSON.stringify({ point: point + 1, replication: replication + 1, ...rest })}\n`,
    );
    if ('metrics' in result) this.finished.add(this.indexOf(result));
  }

  /** A last line that a crash cut short is removed. */
  async *results(): AsyncGenerator<RunResult> {
    let rest: Buffer = Buffer.alloc(0);
    let wholeBytes = 0;
    let line = 0;
    for await (const chunk of createReadStream(this.runsFile) as AsyncIterable<Buffer>) {
      rest = Buffer.concat([rest, chunk]);
      for (let end = rest.indexOf('\n'); end >= 0; end = rest.indexOf('\n')) {
        yield this.parse(rest.toString('utf8', 0, end), ++line);
        wholeBytes += end + 1;
        rest = rest.subarray(end + 1);
      }
    }
    if (rest.length > 0) truncateSync(this.runsFile, wholeBytes);
  }

  write(file: string, parts: Iterable<string>): void {
    writeWhole(join(this.path, file), parts);
  }

  private parse(text: string, line: number): RunResult {
    try {
      const stored = JSON.parse(text) as RunResult;
      return { ...stored, point: stored.point - 1, replication: stored.replication - 1 };
    } catch {
      throw new InputError('this line is damaged. Delete it, and its run will be done again.', {
        file: shortPath(this.runsFile),
        line,
      });
    }
  }

  private indexOf({ point, replication }: RunKey): number {
    return replication * this.points + point;
  }

  private recordsPath({ point, replication }: RunKey): string {
    return join(this.path, 'records', `point-${point + 1}`, `replication-${replication + 1}`);
  }
}
