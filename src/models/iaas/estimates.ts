/**
 * What every cluster would answer to a poll, side by side in flat arrays. A year has hundreds of
 * millions of such answers, and reading each from its cluster took several times as long. Only the
 * clusters that have changed since the last poll are copied again.
 */
import type { VmType } from './catalogue.ts';
import type { Cluster } from './cluster.ts';
import type { OfferList } from './offer-list.ts';
import type { Line, Request } from './request.ts';

// A cluster's counts.
const ID = 0;
const SILENT_IN = 1;
const OFFERS = 2;
const FULL_OFFERS = 3;
const STRIDE = 4;

/** Room beyond this makes no difference to any request. */
const PLENTY = 0x7fffffff;

export class Estimates {
  /** The VMs that fit: a row for each type, with a column for each cluster. */
  private readonly rooms: Int32Array;
  private readonly fullnesses: Float64Array;
  private readonly rows: Int32Array;
  private readonly changed: number[] = [];
  /** Since the counts were last handed to the clusters. */
  private polls = 0;

  constructor(
    readonly clusters: readonly Cluster[],
    private readonly vmTypes: readonly VmType[],
  ) {
    this.rooms = new Int32Array(clusters.length * vmTypes.length);
    this.fullnesses = new Float64Array(clusters.length);
    this.rows = new Int32Array(clusters.length * STRIDE);
    clusters.forEach(({ id, nodes }, position) => {
      this.rows[position * STRIDE + ID] = id;
      nodes.reportChangesTo(this.changed, position);
    });
  }

  /** This cluster's answer to the coming poll will not arrive. */
  silence(position: number): void {
    this.rows[position * STRIDE + SILENT_IN] = this.polls + 1;
    this.clusters[position].answers.missed++;
  }

  /** Fills `offers` with the answers that are no NERA, and returns how many offer a full grant. */
  poll(request: Request, offers: OfferList): number {
    this.refresh();
    const { rooms, rows, fullnesses } = this;
    const { lines, max, leadType, leadMin, isMixed } = request;
    const { length } = this.clusters;
    const first = leadType * length;
    const poll = ++this.polls;
    let fullOffers = 0;
    offers.reset(max, length);
    for (let i = 0; i < length; i++) {
      const room = rooms[first + i];
      if (room < leadMin || rows[i * STRIDE + SILENT_IN] === poll) continue;
      const offered = isMixed ? this.jointOffer(lines, i) : Math.min(room, max);
      if (offered === 0) continue;
      const isFull = Number(offered === max);
      offers.add(rows[i * STRIDE + ID], offered, fullnesses[i]);
      rows[i * STRIDE + OFFERS]++;
      rows[i * STRIDE + FULL_OFFERS] += isFull;
      fullOffers += isFull;
    }
    return fullOffers;
  }

  /** Adds the polls so far to each cluster's own counts. */
  settle(): void {
    const { rows } = this;
    this.clusters.forEach(({ answers }, i) => {
      answers.polls += this.polls;
      answers.offers += rows[i * STRIDE + OFFERS];
      answers.fullOffers += rows[i * STRIDE + FULL_OFFERS];
      rows.fill(0, i * STRIDE + SILENT_IN, (i + 1) * STRIDE);
    });
    this.polls = 0;
  }

  private jointOffer(lines: readonly Line[], position: number): number {
    let offered = 0;
    for (let i = 0; i < lines.length; i++) {
      const { type, min, max, crowded } = lines[i];
      const room = this.rooms[type.index * this.clusters.length + position] - crowded;
      if (room < min) return 0;
      offered += Math.min(room, max);
    }
    return offered;
  }

  private refresh(): void {
    const { changed, clusters, rooms, vmTypes } = this;
    for (let i = changed.pop(); i !== undefined; i = changed.pop()) {
      const { nodes } = clusters[i];
      const { counts, takenCores, openCores } = nodes.view;
      for (let type = 0; type < vmTypes.length; type++) {
        rooms[type * clusters.length + i] = Math.min(counts.total(vmTypes[type]), PLENTY);
      }
      this.fullnesses[i] = takenCores / openCores;
      nodes.hasChanged = false;
    }
  }
}
