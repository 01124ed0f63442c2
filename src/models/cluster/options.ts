/** What a `cluster` scenario may say. */
import { checkScriptedHosts, failuresOption } from '../../infra/failures.ts';
import { tariffFields } from '../../infra/fleet-metrics.ts';
import { countHosts, hostFields, hostsOption } from '../../infra/fleet-options.ts';
import { placementSlot } from '../../infra/placement.ts';
import { sleepFields } from '../../infra/power-manager.ts';
import { sampleEveryOption } from '../../infra/timeline.ts';
import type { ValueOf } from '../../schema/declare.ts';
import * as option from '../../schema/option.ts';
import { clockFields } from '../model.ts';
import { checkJobClasses, jobClassOption } from './job-classes.ts';

const scheduler = option.variants(
  {
    fcfs: option.group({}, { about: 'One queue in order of arrival, with no overtaking' }),
    easy: option.group(
      {},
      { about: 'As fcfs, but a later job may start if it cannot delay the first' },
    ),
  },
  { default: 'fcfs', about: 'The order in which jobs get room' },
);

const fields = {
  ...clockFields,
  fleet: option.group(
    { hosts: hostsOption(option.group(hostFields, {})) },
    { about: 'The hosts, all on at time 0' },
  ),
  jobs: option.named(jobClassOption, {
    min: 1,
    about: 'Classes of jobs by name, each generated or read from a trace',
  }),
  scheduler,
  placement: option.policy(placementSlot, {
    default: 'first-fit',
    about: 'Which host gets each task',
  }),
  energy: option.group(
    { ...sleepFields, ...tariffFields },
    { default: {}, about: 'Sleep, and the price of energy' },
  ),
  failures: failuresOption,
  sampleEvery: sampleEveryOption,
};

export const clusterOptions = option.refine(option.group(fields, {}), (settings, complain) => {
  checkScriptedHosts(settings.failures, countHosts(settings.fleet.hosts), complain);
  checkJobClasses(settings.jobs, settings.duration, complain);
  return settings;
});

export type ClusterSettings = ValueOf<typeof clusterOptions>;
