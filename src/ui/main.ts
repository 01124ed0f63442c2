/** The web app: a scenario on one side, its results on the other, and the ways that things get in and out. */
import { messageOf } from '../schema/errors.ts';
import type { Draft, Files } from './messages.ts';
import { byId } from './page/dom.ts';
import { onChoose, onDrop } from './page/drop.ts';
import { fromFragment, holdsScenario, toFragment } from './page/link.ts';
import { ResultsPane } from './page/results-pane.ts';
import { ScenarioPane } from './page/scenario-pane.ts';
import { scenarioText } from './scenario-text.ts';

const scenario = new ScenarioPane();
const results = new ResultsPane((verdict) => scenario.show(verdict));

function complain(error: unknown): void {
  results.say(`Error: ${messageOf(error)}`, true);
}

function run(): void {
  results.run(scenario.draft, scenario.files);
  // On a narrow window the results are below the editor.
  byId('results-bar', HTMLElement).scrollIntoView({ block: 'nearest' });
}

/** Returns whether the files hold a results folder, or its two files. */
function openResults(files: Files): boolean {
  const study = [...files].find(([path]) => /^([^/]+\/)?study\.json$/.test(path));
  if (study) results.open(study[1], files.get(study[0].replace(/study\.json$/, 'runs.jsonl')));
  return study !== undefined;
}

/** A workflow may be JSON too, and a folder may hold anything, so there a scenario is known by its keys. */
async function asDraft(name: string, file: Blob): Promise<Draft | undefined> {
  const text = name.split('/').length > 2 ? undefined : await scenarioText(name, file);
  if (text === undefined) return undefined;
  const isScenario =
    !/\/|json$/i.test(name) || /^(model|extends):|"(model|extends)"\s*:/m.test(text);
  return isScenario ? { name, text } : undefined;
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A scenario goes into the editor: of several, one that no other extends. The rest are kept as files. */
async function take(files: Files): Promise<void> {
  if (openResults(files)) return;
  const found = await Promise.all(Array.from(files, ([path, file]) => asDraft(path, file)));
  const drafts = found.filter((draft) => draft !== undefined);
  const isNamed = (draft: Draft): boolean =>
    drafts.some((other) => other !== draft && other.text.includes(baseName(draft.name)));
  const top = drafts.find((draft) => !isNamed(draft));
  scenario.addFiles(new Map([...files].filter(([path]) => path !== top?.name)));
  if (top) scenario.open({ name: baseName(top.name), text: top.text });
}

function openLink(): void {
  if (!holdsScenario(location.hash)) return;
  const draft = fromFragment(location.hash);
  // A reload should keep the edits that follow.
  history.replaceState(null, '', location.pathname + location.search);
  if (!draft) {
    complain('this link is damaged or cut short. Ask for it again.');
    return;
  }
  scenario.open(draft);
  if (!results.isRunning) results.say('This scenario came from a link. Read it, then run it.');
}

function share(): void {
  const fragment = toFragment(scenario.draft);
  if (fragment === undefined) {
    complain('this scenario is too long for a link. Save it instead.');
    return;
  }
  const link = byId('link', HTMLInputElement);
  const copy = byId('copy', HTMLButtonElement);
  link.value = new URL(fragment, location.href).href;
  copy.textContent = 'Copy';
  // A page that came by plain HTTP from another machine has no clipboard.
  copy.hidden = !isSecureContext;
  copy.onclick = () => {
    navigator.clipboard.writeText(link.value).then(
      () => (copy.textContent = 'Copied'),
      () => link.select(),
    );
  };
  byId('sharing', HTMLDialogElement).showModal();
  link.setSelectionRange(0, link.value.length, 'backward');
  link.scrollLeft = 0;
}

function saveScenario(): void {
  const { name, text } = scenario.draft;
  const href = `data:text/yaml;charset=utf-8,${encodeURIComponent(text)}`;
  // A link may have named it anything.
  const download = /\.(ya?ml|json)$/i.test(name) ? name : `${name}.yaml`;
  Object.assign(document.createElement('a'), { href, download }).click();
}

byId('run', HTMLButtonElement).onclick = () => (results.isRunning ? results.cancel() : run());
byId('share', HTMLButtonElement).onclick = share;
byId('save', HTMLButtonElement).onclick = saveScenario;
addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
  if (key === 'Enter' && (ctrlKey || metaKey) && !results.isRunning) run();
});
onDrop((files) => void files.then(take).catch(complain));
onChoose(byId('add', HTMLButtonElement), byId('add-input', HTMLInputElement), (files) => {
  take(files).catch(complain);
});
onChoose(byId('open', HTMLButtonElement), byId('open-input', HTMLInputElement), (files) => {
  if (!openResults(files)) {
    complain('that folder has no study.json. Choose one that "virga run" wrote.');
  }
});
addEventListener('hashchange', openLink);
openLink();
