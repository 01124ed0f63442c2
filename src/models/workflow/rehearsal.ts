/** The schedule that a scheduler would make if every VM kept its estimated speed and never failed. */
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import { EventQueue } from '../../kernel/event-queue.ts';
import { Board } from './board.ts';
import type { Problem, Schedule } from './schedule.ts';
import type { WorkflowScheduler } from './scheduler.ts';

export function rehearse(
  problem: Problem,
  speeds: readonly number[],
  scheduler: WorkflowScheduler,
): Schedule {
  const clock = { now: DOUBLE_ZERO };
  const board = new Board(clock, problem);
  const dispatch = board.decideBy(scheduler);
  speeds.forEach((speed, vm) => {
    board.vms[vm].speed = speed;
    board.bringUp(vm);
  });

  const ends = new EventQueue();
  for (clock.now = 0; clock.now < Infinity; clock.now = ends.nextTime()) {
    while (ends.nextTime() === clock.now) {
      ends.pop();
      board.end(board.jobs[ends.a]);
    }
    for (let job = dispatch(); job; job = dispatch()) {
      let time = 0;
      for (const core of board.schedule.cores[job.number]) {
        time = Math.max(time, board.time(job, board.vms[problem.vmOfCore[core]]));
      }
      ends.push(clock.now + time, 0, job.number, 0);
    }
  }
  return board.schedule;
}
