/**
 * The cloud controller asks every cluster what it could grant. The answers are read off the
 * clusters' counters, and only the messages that go missing are drawn.
 */
import type { Channel, Route } from '../../infra/network.ts';
import { grown } from '../../kernel/arrays.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import type { Offers } from './cluster-choice.ts';
import type { Cluster } from './cluster.ts';
import type { Context } from './context.ts';
import type { Request } from './request.ts';

const CLUSTER = 0;
const SHARE = 1;
const FULLNESS = 2;
const STRIDE = 3;

/** The offers as they were made. They grow stale while the controller waits. */
export class OfferList implements Offers {
  size = 0;
  private rows = new Float64Array(16 * STRIDE);

  cluster(offer: number): number {
    return this.rows[offer * STRIDE + CLUSTER];
  }

  share(offer: number): number {
    return this.rows[offer * STRIDE + SHARE];
  }

  fullness(offer: number): number {
    return this.rows[offer * STRIDE + FULLNESS];
  }

  add(cluster: number, share: number, fullness: number): void {
    const row = this.size++ * STRIDE;
    if (row === this.rows.length) this.rows = grown(this.rows, 0);
    this.rows[row + CLUSTER] = cluster;
    this.rows[row + SHARE] = share;
    this.rows[row + FULLNESS] = fullness;
  }

  remove(offer: number): void {
    this.rows.copyWithin(offer * STRIDE, (offer + 1) * STRIDE, this.size-- * STRIDE);
  }
}

export class Poll {
  clusters: readonly Cluster[] = [];
  /** How long the last one took: the longest round trip, or the timeout if an answer is missing. */
  seconds = DOUBLE_ZERO;

  private count = 0;
  /** The polls up to this one are in the clusters' own counts. */
  private settled = 0;
  /** The clusters whose links are whole, by the channel that they use. */
  private groups: { channel: Channel; members: Cluster[] }[] = [];
  private cutOff: Cluster[] = [];
  private firstRepair = Infinity;
  private farthest: Route;
  private silent = 0;

  constructor(private readonly context: Context) {
    this.farthest = context.toNodes;
  }

  /** Call it when the clusters change or a link is cut. */
  address(clusters: readonly Cluster[]): void {
    const { network, sim } = this.context;
    const whole = clusters.filter(({ link }) => link.cutUntil <= sim.now);
    this.settle();
    this.clusters = clusters;
    this.cutOff = clusters.filter(({ link }) => link.cutUntil > sim.now);
    this.firstRepair = Math.min(...this.cutOff.map(({ link }) => link.cutUntil));
    this.groups = [network.withinSites, network.betweenSites]
      .map((channel) => ({
        channel,
        members: whole.filter(({ link }) => link.channel === channel),
      }))
      .filter(({ members }) => members.length > 0);
    this.farthest = clusters
      .map(({ link }) => link)
      .reduce((one, other) => (other.meanRoundTrip > one.meanRoundTrip ? other : one));
  }

  /** Brings each cluster's count of polls up to date, which `ask` has no time for. */
  settle(): void {
    for (const { answers } of this.clusters) answers.polls += this.count - this.settled;
    this.settled = this.count;
  }

  /** Replaces `offers` with the answers that arrive and are no NERA. */
  ask(request: Request, offers: OfferList): void {
    const { counts, settings } = this.context;
    this.count++;
    this.exchangeMessages();
    const { clusters, count, silent } = this;
    const { type, min } = request.lines[0];
    let full = 0;
    offers.size = 0;
    for (let i = 0; i < clusters.length; i++) {
      const cluster = clusters[i];
      // In a busy cloud most clusters stop here.
      if (cluster.room.total(type) < min || cluster.silentIn === count) continue;
      const offered = request.offer(cluster.room);
      if (offered === 0) continue;
      offers.add(cluster.id, offered / request.max, cluster.nodes.fullness);
      cluster.answers.offers++;
      if (offered < request.max) continue;
      cluster.answers.fullOffers++;
      full++;
    }
    const { timeout } = settings.cloud;
    this.seconds = silent > 0 ? timeout : Math.min(timeout, this.farthest.roundTrip());
    const answered = clusters.length - silent;
    if (answered === 0) return;
    counts.fullOfferShare.add(full / answered);
    counts.neraShare.add(1 - offers.size / answered);
  }

  private exchangeMessages(): void {
    const { now } = this.context.sim;
    if (now >= this.firstRepair) this.address(this.clusters);
    this.silent = 0;
    for (const { channel, members } of this.groups) {
      const { length } = members;
      for (let i = channel.exchange(length); i < length; i += 1 + channel.exchange(length - i - 1))
        this.exchangeWith(members[i]);
    }
    for (const cluster of this.cutOff) this.exchangeWith(cluster);
  }

  private exchangeWith(cluster: Cluster): void {
    const { now } = this.context.sim;
    if (cluster.link.request(now) && cluster.link.reply(now)) return;
    cluster.silentIn = this.count;
    cluster.answers.missed++;
    this.silent++;
  }
}
