/** How long a user keeps asking: rounds of retries, with rests between them (Figure 2). */
import type { Random } from '../../kernel/random.ts';
import { NONE } from '../../kernel/sim.ts';
import type { UserSettings } from './user-options.ts';

export class Persistence {
  /** Those left. Most requests are granted at once, so they are drawn at the first setback. */
  private retries = NONE;
  private rests = NONE;

  constructor(
    private readonly settings: UserSettings,
    private readonly random: Random,
  ) {}

  reset(): void {
    this.retries = this.rests = NONE;
  }

  /** The pause after a request that failed. Infinity means giving up. */
  pause(): number {
    const { settings, random } = this;
    if (this.retries === NONE) this.retries = Math.round(settings.retries.sample(random)) | 0;
    if (this.retries-- > 0) return settings.thinkTime.sample(random);
    if (this.rests === NONE) this.rests = Math.round(settings.rests.sample(random)) | 0;
    return this.rests-- > 0 ? settings.restTime.sample(random) : Infinity;
  }
}
