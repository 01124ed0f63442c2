/**
 * Host failures, random and scripted. Each host has a stream and a clock of its own, which runs
 * whether the host is busy, idle or asleep, so every policy meets the same failures.
 */
import type { Distribution } from '../kernel/distributions.ts';
import { EventQueue } from '../kernel/event-queue.ts';
import type { Random } from '../kernel/random.ts';
import { NONE } from '../kernel/sim.ts';
import type { Complain, ValueOf } from '../schema/declare.ts';
import * as option from '../schema/option.ts';
import type { Fleet } from './fleet.ts';
import { RETIRED } from './host-state.ts';
import type { Host } from './host.ts';
import type { World } from './world.ts';

const outage = option.refine(
  option.group(
    {
      host: option.integer({ about: 'The number of the host, from 0' }),
      from: option.duration({ about: 'When it fails' }),
      until: option.duration({ optional: true, about: 'When it is back; never if absent' }),
    },
    {},
  ),
  ({ host, from, until = Infinity }, complain) =>
    until > from ? { host, from, until } : complain('must be later than from.', ['until']),
);

export const failuresOption = option.refine(
  option.group(
    {
      every: option.distribution(option.duration, {
        above: 0,
        optional: true,
        about: "Each host's time to failure, from the start or from its last repair",
      }),
      repair: option.distribution(option.duration, {
        optional: true,
        about: 'Time that a repair takes',
      }),
      scripted: option.list(outage, { default: [], about: 'Outages at set times' }),
    },
    { default: {}, about: 'Host failures. A host that is down draws nothing, and comes back on' },
  ),
  (failures, complain) => {
    if (failures.every && !failures.repair) {
      return complain('add "repair", the time that one takes.', ['every']);
    }
    if (failures.repair && !failures.every) {
      return complain('add "every", the time to failure.', ['repair']);
    }
    return failures;
  },
);

export type FailureSettings = ValueOf<typeof failuresOption>;

/** For a model's own checks, which know how many hosts there are. */
export function checkScriptedHosts(
  { scripted }: FailureSettings,
  hosts: number,
  complain: Complain,
): void {
  const stray = scripted.findIndex(({ host }) => host >= hosts);
  if (stray < 0) return;
  complain(`there is no such host. Choose from 0 to ${hosts - 1}.`, [
    'failures',
    'scripted',
    stray,
    'host',
  ]);
}

/** `stream` names the random streams, and must differ between the fleets of one run. */
export function startFailures(
  world: World,
  fleet: Fleet,
  settings: FailureSettings,
  stream = 'failures',
): void {
  const { sim } = world;
  const { every, repair, scripted } = settings;
  // A failure strikes after the other events of its instant, so a task that ends then is not lost.
  // Repairs keep a run alive, since work may be waiting for them; failures do not.
  const scriptedEnds = sim.on((index) => {
    fleet.repair(scripted[index].host);
  });
  const scriptedStrikes = sim.onBackground((index) => {
    fleet.fail(scripted[index].host);
    sim.at(scripted[index].until, scriptedEnds, index);
  });
  const scriptedIsDue = sim.onBackground((index) => sim.after(0, scriptedStrikes, index));
  scripted.forEach(({ from }, index) => sim.at(from, scriptedIsDue, index));
  if (every && repair) startBreakdowns(world, fleet, { every, repair }, stream, fleet);
}

/** Whatever can break on a host: the host itself, or a part of it. */
export interface Breakable {
  fail(host: Host, random: Random): void;
  repair(host: Host): void;
}

/** Gives every host, present or added later, a clock that starts new and again after each repair. */
export function startBreakdowns(
  world: World,
  fleet: Fleet,
  { every, repair }: { readonly every: Distribution; readonly repair: Distribution },
  stream: string,
  target: Breakable,
): void {
  const { sim } = world;
  const streams: Random[] = [];
  // Thousands of distant failures would crowd out the near events in the run's own queue, so they
  // wait in this one, and only the first is scheduled.
  const clocks = new EventQueue();
  let alarm = NONE;
  const strikes = sim.onBackground((host) => {
    if (fleet.state(host) === RETIRED) return;
    target.fail(host, streams[host]);
    sim.after(repair.sample(streams[host]), ends, host);
  });
  const rings = sim.onBackground(() => {
    while (clocks.nextTime() <= sim.now) {
      clocks.pop();
      sim.after(0, strikes, clocks.a);
    }
    alarm = sim.at(clocks.nextTime(), rings);
  });
  const ends = sim.on((host) => {
    target.repair(host);
    startClock(host);
  });
  function startClock(host: Host): void {
    streams[host] ??= world.random(stream, host);
    const time = sim.now + every.sample(streams[host]);
    if (time > (world.duration ?? Number.MAX_VALUE)) return;
    if (time < clocks.nextTime()) {
      sim.cancel(alarm);
      alarm = sim.at(time, rings);
    }
    clocks.push(time, 0, host, 0);
  }
  for (let host = 0; host < fleet.size; host++) startClock(host);
  fleet.onStateChange((host, from) => {
    if (from === RETIRED) startClock(host);
  });
}
