/** The schedule that a scheduler would make if every VM kept its estimated speed and never failed. */
import { Sim } from '../../kernel/sim.ts';
import { Board } from './board.ts';
import type { Problem, Schedule } from './schedule.ts';
import type { WorkflowScheduler } from './scheduler.ts';

export function rehearse(
  problem: Problem,
  speeds: readonly number[],
  scheduler: WorkflowScheduler,
): Schedule {
  const sim = new Sim();
  const board = new Board(sim, problem);
  const dispatch = board.decideBy(scheduler);
  speeds.forEach((speed, vm) => {
    board.vms[vm].speed = speed;
    board.bringUp(vm);
  });

  let passIsDue = false;
  const jobEnds = sim.on((job) => {
    board.end(board.jobs[job]);
    if (!passIsDue) sim.defer(pass);
    passIsDue = true;
  });
  function pass(): void {
    passIsDue = false;
    for (let job = dispatch(); job; job = dispatch()) {
      let time = 0;
      for (const core of board.schedule.cores[job.number])
        time = Math.max(time, board.time(job, board.vms[problem.vmOfCore[core]]));
      sim.after(time, jobEnds, job.number);
    }
  }
  pass();
  sim.run();
  return board.schedule;
}
