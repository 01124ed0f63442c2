import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepare } from '../../src/node/study.ts';
import * as units from '../../src/schema/units.ts';
import { scratch } from '../support/files.ts';
import { refusal } from '../support/simulate.ts';

const BASE = `model: cluster
duration: 1h
fleet:
  hosts:
    standard:
      count: 2
      cores: 4
      power: { idle: 100W, peak: 200W, asleep: 8W }
jobs:
  batch: { every: { dist: uniform, min: 1s, max: 9s }, runtime: 10s }
`;

async function merged(files, set = []) {
  const folder = scratch({ 'base.yaml': BASE, 'jobs.txt': '0 1 1 1 0', ...files });
  return (await prepare(join(folder, Object.keys(files)[0] ?? 'base.yaml'), { set })).plan;
}

test.each([
  ['300ms', 'DURATION', 0.3],
  ['1.5 h', 'DURATION', 5400],
  ['7d', 'DURATION', 604_800],
  [0, 'DURATION', 0],
  ['8GB', 'SIZE', 8e9],
  ['8 GiB', 'SIZE', 8 * 2 ** 30],
  ['15MB/s', 'BANDWIDTH', 15e6],
  ['100Mbit/s', 'BANDWIDTH', 12.5e6],
  ['20%', 'SHARE', 0.2],
  ['36/h', 'PRICE_PER_TIME', 0.01],
  ['300g/kWh', 'CARBON_INTENSITY', 0.3],
])('%s is read exactly', (written, dimension, value) => {
  expect(units.parseQuantity(written, units[dimension])).toBe(value);
});

test.each([
  ['count: 2', 'cuont: 2', '6:7: fleet.hosts.standard.cuont: unknown key. Did you mean "count"?'],
  ['cores: 4', 'core: 4', '7:7: fleet.hosts.standard.core: unknown key. Did you mean "cores"?'],
  ['      cores: 4\n', '', '5:5: fleet.hosts.standard.cores: is missing. Add it (number)'],
  ['count: 2', 'count: -2', '6:14: fleet.hosts.standard.count: must be at least 0, but is -2.'],
  ['count: 2', 'count: 2.5', '6:14: fleet.hosts.standard.count: must be a whole number'],
  ['count: 2', 'count: 0', '6:14: fleet.hosts.standard.count: the fleet has no hosts'],
  [
    'count: 2',
    'memory: 8Gb',
    '6:15: fleet.hosts.standard.memory: "Gb" is not a unit of size. Did you mean "GB"?',
  ],
  ['duration: 1h', 'duration: 60', '2:11: duration: a duration needs a unit, as in 60s.'],
  ['duration: 1h', 'duration: 1h 30min', '2:11: duration: expected a duration such as 90s'],
  ['duration: 1h', 'duraton: 1h', '2:1: duraton: unknown key. Did you mean "duration"?'],
  [
    'duration: 1h',
    'seed: 1',
    'jobs.batch.every: generated jobs never stop arriving. Add a duration',
  ],
  ['duration: 1h', 'duration: 1h\nwarmup: 2h', '3:9: warmup: is part of the duration'],
  [
    'duration: 1h',
    'duration: 1h\nduration: 2h',
    '3:1: "duration" is given twice. Keep one of them.',
  ],
  ['duration: 1h', 'duration: 1h\nseed: 12345678901234567', '3:7: seed: must be at most'],
  [
    'duration: 1h',
    'duration: 1h\nplacement: frist-fit',
    '3:12: placement: "frist-fit" is not a choice here. Did you mean "first-fit"?',
  ],
  ['duration: 1h', 'duration: 1h\nplacement: ./mine.ts', '3:12: placement: there is no file'],
  ['duration: 1h', 'duration: 1h\nfailures: { every: 1h }', '3:20: failures.every: add "repair"'],
  [
    'duration: 1h',
    'duration: 1h\nfailures: { scripted: [{ host: 2, from: 1s }] }',
    '3:32: failures.scripted.0.host: there is no such host',
  ],
  [
    'duration: 1h',
    'duration: 1h\nstudy: { factors: { energy.slep: [never] } }',
    '3:21: energy.slep: unknown key. Did you mean "sleep"?',
  ],
  [
    'duration: 1h',
    'duration: 1h\nstudy: { factors: { energy.sleep: [never, alwys] } }',
    '3:43: energy.sleep: "alwys" is not a choice',
  ],
  ['duration: 1h', 'duration: 1h\nfailures: { evry: 1h }', '3:13: failures.evry: unknown key'],
  ['duration: 1h', 'duration: &a [*a]', 'an alias refers to itself'],
  ['cluster', 'clustre', '1:8: model: "clustre" is not a choice here. Did you mean "cluster"?'],
  ['model: cluster', 'extends: ./case.yaml', '1:10: extends: ./case.yaml extends itself'],
  [
    'peak: 200W',
    'peak: 50W',
    '8:34: fleet.hosts.standard.power.peak: must be at least the idle draw',
  ],
  [
    'uniform',
    'unifrom',
    '10:27: jobs.batch.every.dist: "unifrom" is not a choice here. Did you mean "uniform"?',
  ],
  ['max: 9s', 'max: 0.5s', '10:50: jobs.batch.every.max: must be at least min.'],
  ['min: 1s, max: 9s', 'min: 0s, max: 0s', 'jobs.batch.every: its mean must be more than 0'],
  ['every:', 'evry:', '10:12: jobs.batch.evry: unknown key. Did you mean "every"?'],
  ['runtime: 10s', 'trace: a.txt', 'give every or trace, not both.'],
])('"%s" written as "%s" is refused at its place', async (right, wrong, message) => {
  const folder = scratch({ 'case.yaml': BASE.replace(right, wrong) });
  expect(await refusal(join(folder, 'case.yaml'))).toMatch(/case\.yaml:/);
  expect(await refusal(join(folder, 'case.yaml'))).toContain(message);
});

test('a mistake is blamed on the file or flag that made it', async () => {
  const child = 'extends: base.yaml\nfleet: { hosts: { standard: { count: 3 } } }';
  await expect(
    merged({ 'child.yaml': child, 'base.yaml': BASE.replace('4', 'four') }),
  ).rejects.toThrow('base.yaml:7:14:');
  await expect(
    merged({ 'child.json': '{\n "extends": "base.yaml",\n "warmup": 5\n}' }),
  ).rejects.toThrow('child.json:3:12:');
  await expect(merged({}, ['warmup=soon'])).rejects.toThrow(
    '--set warmup=soon: warmup: expected a duration',
  );
  await expect(merged({}, ['warmup'])).rejects.toThrow('expected path=value');
  await expect(merged({}, ['__proto__.x=1'])).rejects.toThrow('is not a path');
});

test('maps merge, scalars and lists replace, and null deletes', async () => {
  const outages = 'failures.scripted=[{ host: 0, from: 1s }, { host: 1, from: 1s }]';
  const set = [
    outages,
    'failures.scripted=[{ host: 1, from: 2s }]',
    'failures.scripted.0.until=3s',
    'fleet.hosts.standard.power=null',
  ];
  const { scenario } = await merged(
    { 'child.yaml': 'extends: base.yaml\nfleet: { hosts: { standard: { count: 3 } } }' },
    set,
  );
  expect(scenario.fleet.hosts).toEqual({ standard: { count: 3, cores: 4 } });
  expect(scenario.failures.scripted).toEqual([{ host: 1, from: '2s', until: '3s' }]);
});

test('a name with a dot is quoted in a path', async () => {
  const { scenario } = await merged({}, [
    'fleet.hosts."m1.small".cores=1',
    'fleet.hosts.standard=null',
  ]);
  expect(scenario.fleet.hosts['m1.small']).toEqual({ cores: 1 });
});

test('another variant replaces the old one', async () => {
  const after = async (change) =>
    (await merged({ 'child.yaml': `extends: base.yaml\n${change}` })).scenario;
  const every = async (change) =>
    (await after(`jobs: { batch: { every: ${change} } }`)).jobs.batch.every;
  expect(await every('{ max: 5s }')).toEqual({ dist: 'uniform', min: '1s', max: '5s' });
  expect(await every('{ dist: exponential, mean: 5s }')).toEqual({
    dist: 'exponential',
    mean: '5s',
  });
  expect((await after('jobs: { batch: { trace: jobs.txt } }')).jobs.batch).toEqual({
    trace: 'jobs.txt',
  });
  const { fleet } = await after('fleet: { hosts: { standard: { power: { curve: [1W, 2W] } } } }');
  expect(fleet.hosts.standard.power).toEqual({ curve: ['1W', '2W'], asleep: '8W' });
});

test('a path is relative to the file that wrote it', async () => {
  const base = `${BASE}  logged: { trace: jobs.txt }`;
  const { points } = await merged({
    'deeper/child.yaml': 'extends: ../base.yaml',
    'base.yaml': base,
  });
  expect(Object.keys(points[0].spec.files)).toEqual(['jobs.logged.trace']);
});

test('a grid takes every combination, and a named level may set several paths', async () => {
  const study = `study:
  factors:
    size: { small: { fleet.hosts.standard.count: 1, fleet.hosts.standard.power: null }, usual: {} }
    scheduler: [fcfs, easy]`;
  const { points } = await merged({ 'child.yaml': `extends: base.yaml\n${study}` });
  expect(points.map(({ factors }) => Object.values(factors).join())).toEqual([
    'small,fcfs',
    'small,easy',
    'usual,fcfs',
    'usual,easy',
  ]);
  expect(points[1].spec.settings).toMatchObject({ scheduler: 'easy' });
  expect(points[1].spec.settings.fleet.hosts.standard).toEqual({ count: 1, cores: 4 });
  expect(
    (await merged({ 'child.yaml': `extends: base.yaml\n${study}` }, ['scheduler=easy'])).points,
  ).toHaveLength(2);
});
