import { shipped } from '../node/installation.ts';
import { defaultWorkers, localExecutor } from '../node/pool.ts';
import { prepare } from '../node/study.ts';
import { readLayer } from '../node/workspace.ts';
import { formatNumber } from '../report/format.ts';
import { halfWidth } from '../analysis/intervals.ts';
import type { Judgement } from '../reproduce/claims.ts';
import { type Lab, reproduce, type ReproduceFlags, type Reproduction } from '../reproduce/lab.ts';
import { InputError, suggest } from '../schema/errors.ts';
import { execute, MemoryStore } from '../study/execute.ts';
import { collectSamples } from '../study/samples.ts';
import { printJson } from './json.ts';
import { withProgress } from './progress.ts';
import { printGrid } from './table.ts';
import { print, tell, warn } from './terminal.ts';

interface Flags extends ReproduceFlags {
  readonly workers?: number;
  readonly json?: boolean;
}

function labFor({ workers = defaultWorkers(), ...flags }: Flags): Lab {
  return {
    flags,
    async run(title, scenario) {
      const { plan, workspace } = await prepare(scenario, { onWarning: warn });
      const store = new MemoryStore();
      const executor = localExecutor(plan, workspace, workers);
      tell(`Running ${title}`);
      await withProgress('', (onProgress) => execute(plan, { store, executor, onProgress }));
      const points = await collectSamples(
        store.results(),
        plan.points.length,
        plan.study.replications,
      );
      const failure = points.flatMap(({ errors }) => [...errors.values()]).at(0);
      if (failure !== undefined) throw new Error(`a run of ${title} failed: ${failure}`);
      return { plan, points };
    },
  };
}

function showMeasured({ measured }: Judgement): string {
  if ('notRun' in measured) return '-';
  if ('holds' in measured) return measured.shown;
  if (measured.mean === null) return 'nothing';
  const half = halfWidth(measured);
  return half > 0
    ? `${formatNumber(measured.mean, 5)} ± ${formatNumber(half, 2)}`
    : formatNumber(measured.mean, 6);
}

function printReproduction({ paper, claims }: Reproduction): void {
  const noteOf = ({ measured, note }: Judgement): string | undefined =>
    'notRun' in measured ? measured.notRun : note;
  const notes = [...new Set(claims.map(noteOf).filter((note) => note !== undefined))];
  const rows = claims.map((claim) => {
    const note = noteOf(claim);
    const verdict =
      note === undefined ? claim.verdict : `${claim.verdict} [${notes.indexOf(note) + 1}]`;
    return [claim.about, claim.published ?? '-', showMeasured(claim), claim.tolerance, verdict];
  });
  printGrid({
    title: paper,
    head: ['claim', 'published', 'measured', 'tolerance', 'verdict'],
    rows,
    labels: 5,
  });
  notes.forEach((note, i) => {
    print(`  [${i + 1}] ${note}`);
  });
  const verdicts = claims.map(({ verdict }) => verdict);
  const counts = [...new Set(verdicts)].map(
    (verdict) => `${verdicts.filter((each) => each === verdict).length} ${verdict}`,
  );
  print(`\n  ${counts.join(', ')}\n`);
}

export async function reproducePapers(paper: string | undefined, flags: Flags): Promise<void> {
  const papers = shipped('presets/claims');
  if (paper !== undefined && !papers.has(paper)) {
    throw new InputError(`"${paper}" is not a paper. ${suggest(paper, [...papers.keys()])}`);
  }
  const reproductions: Reproduction[] = [];
  for (const [name, path] of papers) {
    if (paper !== undefined && name !== paper) continue;
    const reproduction = await reproduce(name, readLayer(path), labFor(flags));
    reproductions.push(reproduction);
    if (!flags.json) printReproduction(reproduction);
  }
  if (flags.json) printJson({ papers: reproductions });
  if (reproductions.some(({ claims }) => claims.some(({ verdict }) => verdict === 'missed'))) {
    process.exitCode = 1;
  }
}
