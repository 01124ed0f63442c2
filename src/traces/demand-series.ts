/** The CPU use of one VM over time. */
export interface DemandSeries {
  /** The file's name, without its folder. */
  readonly name: string;
  /** CPU use in percent of the VM's size. Zero means idle, not ended. */
  readonly samples: Float64Array;
  /** Each sample's time in seconds; the VM ends at the last. Absent when samples are evenly spaced. */
  readonly times?: Float64Array;
  /** The VM's size, where the format gives it. Memory is in bytes. */
  readonly cores?: number;
  readonly memory?: number;
}

/** Counts one thing that a reader mended or left out. `what` follows a number, as in "3 rows ...". */
export type Repair = (what: string) => void;

/** Reads one VM's file, or returns nothing if the VM never ran. */
export type SeriesParser = (
  text: string,
  file: string,
  repair: Repair,
) => Omit<DemandSeries, 'name'> | undefined;
