/** Keeps every VM's demand up to date. VMs whose demand changes at the same time share one event. */
import type { Sim } from '../../kernel/sim.ts';
import type { Hosting } from './hosting.ts';
import type { Guest } from './vm.ts';

export class DemandClock {
  private readonly due = new Map<number, Guest[]>();
  /** Nearly always, a VM joins the same list as the one before it. */
  private lastTime = NaN;
  private lastList: Guest[] = [];
  private readonly tick: number;

  constructor(
    private readonly sim: Sim,
    private readonly hosting: Hosting,
  ) {
    this.tick = sim.onBackground(() => {
      const vms = this.due.get(sim.now) as Guest[];
      for (let i = 0; i < vms.length; i++) if (!vms[i].hasEnded) this.follow(vms[i]);
      this.due.delete(sim.now);
      hosting.notePeak();
    });
  }

  /** Reads the VM's demand now, and whenever it changes until the VM ends. */
  follow(vm: Guest): void {
    const before = vm.millicores;
    const next = vm.advance(this.sim.now);
    this.hosting.changed(vm, before);
    if (next === Infinity) return;
    if (next !== this.lastTime) this.turnTo(next);
    this.lastList.push(vm);
  }

  private turnTo(time: number): void {
    const list = this.due.get(time);
    this.lastTime = time;
    this.lastList = list ?? [];
    if (list) return;
    this.due.set(time, this.lastList);
    this.sim.at(time, this.tick);
  }
}
