/** What `virga run` does, for the command line and the library alike. */
import { basename, extname } from 'node:path';
import { reportPage } from '../report/page.ts';
import { summaryLines } from '../report/summary-csv.ts';
import { InputError } from '../schema/errors.ts';
import { assignmentLayer, type Layer, plainLayer, splitPath } from '../schema/layer.ts';
import { type Tree, withValue } from '../schema/merge.ts';
import { execute, type Progress } from '../study/execute.ts';
import { type Plan, planStudy } from '../study/plan.ts';
import { collectSamples } from '../study/samples.ts';
import { loadScenario } from '../study/scenario.ts';
import { type StudyResult, summarise } from '../study/summary.ts';
import { defaultWorkers, localExecutor } from './pool.ts';
import { ResultsFolder } from './results-folder.ts';
import { DiskWorkspace } from './workspace.ts';

export interface ScenarioOptions {
  /** Changes to the scenario: `path=value` as for `--set`, or values by path. */
  readonly set?: readonly string[] | Readonly<Record<string, unknown>> | undefined;
  readonly seed?: number | undefined;
  /** Hears of repairs to input, such as dropped rows. */
  readonly onWarning?: ((message: string) => void) | undefined;
}

export interface RunOptions extends ScenarioOptions {
  /** Child processes; by default one for each core. */
  readonly workers?: number | undefined;
  /** The results folder; by default `results/NAME`. */
  readonly out?: string | undefined;
  /** Also write a row per job and a timeline for every run. */
  readonly records?: boolean | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** A study that has been checked and is ready to run. */
export interface Prepared {
  readonly name: string;
  readonly plan: Plan;
  readonly workspace: DiskWorkspace;
}

export interface Completed {
  readonly result: StudyResult;
  readonly folder: string;
  writeReport(): Promise<void>;
}

function changesOf({ set = [], seed }: ScenarioOptions, folder: string): Layer[] {
  const changes = Array.isArray(set)
    ? set.map((assignment: string) => assignmentLayer(assignment, folder))
    : Object.entries(set).map(([path, value]) =>
        plainLayer(withValue({}, splitPath(path, { file: 'set' }), value), `set ${path}`, folder),
      );
  return seed === undefined ? changes : [...changes, plainLayer({ seed }, '--seed', folder)];
}

/** `scenario` is a file, the name of a preset, or the settings themselves. */
export async function prepare(
  scenario: string | Tree,
  options: ScenarioOptions = {},
): Promise<Prepared> {
  const here = process.cwd();
  const workspace = new DiskWorkspace(options.onWarning ?? (() => undefined));
  const top =
    typeof scenario === 'string'
      ? workspace.scenario(scenario, here).layer
      : plainLayer(scenario, 'scenario', here);
  const plan = await planStudy(
    await loadScenario(top, changesOf(options, here), workspace),
    workspace,
  );
  return {
    name: typeof scenario === 'string' ? basename(scenario, extname(scenario)) : plan.modelName,
    plan,
    workspace,
  };
}

export async function runStudy(
  { name, plan, workspace }: Prepared,
  options: RunOptions,
): Promise<Completed> {
  const { workers = defaultWorkers(), out, records, onProgress } = options;
  if (!Number.isInteger(workers) || workers < 1)
    throw new InputError('workers must be a whole number, 1 or more.');
  const store = await ResultsFolder.open(plan, workspace.manifest, name, out);
  await execute(plan, {
    store,
    executor: localExecutor(plan, workspace, workers),
    records,
    onProgress,
  });
  const samples = await collectSamples(
    store.results(),
    plan.points.length,
    plan.study.replications,
  );
  const result = summarise(plan, samples);
  store.write('summary.csv', summaryLines(result));
  return {
    result,
    folder: store.path,
    async writeReport() {
      store.write('report.html', [
        await reportPage(
          name,
          result,
          plan.model,
          samples.map(({ tables }) => tables),
        ),
      ]);
    },
  };
}
