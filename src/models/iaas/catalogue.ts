/** What a cloud is made of and what it sells: platform types and VM types (Tables 1 and 3). */
import { hostFields } from '../../infra/fleet-options.ts';
import { askFor, type HostType } from '../../infra/host.ts';
import type { Shape } from '../../infra/shape-index.ts';
import { sum } from '../../kernel/maths.ts';
import type { ValueOf } from '../../schema/declare.ts';
import * as option from '../../schema/option.ts';

const hardware = {
  cores: option.integer({ min: 1, max: 4096, about: 'Cores' }),
  memory: option.size({ above: 0, about: 'Memory' }),
  disks: option.list(option.size({ above: 0 }), {
    default: [],
    about: "The size of each disk. A node's disks are one pool of space",
  }),
  nics: option.integer({
    default: 1,
    about: 'Network interfaces. They are counted, and never keep a VM off a node',
  }),
  speed: option.number({
    above: 0,
    default: 1,
    about: 'Speed of a core, such as its GHz. A node must be as fast as its VMs',
  }),
  bits: option.integer({
    min: 1,
    default: 64,
    about: 'Word size of the architecture. A node runs VMs of its own size or less',
  }),
};

export const platformOption = option.group(
  {
    weight: option.number({
      min: 0,
      default: 1,
      about: 'Relative chance that a node is of this type',
    }),
    ...hardware,
    power: hostFields.power,
    price: option.price({ optional: true, about: 'What one node costs its owner' }),
  },
  {},
);

export const vmTypeOption = option.group(
  { ...hardware, price: option.price({ default: 0, about: 'What a user pays for one VM' }) },
  {},
);

type Platforms = Readonly<Record<string, ValueOf<typeof platformOption>>>;
type VmTypes = Readonly<Record<string, ValueOf<typeof vmTypeOption>>>;

export interface Platform extends HostType {
  readonly weight: number;
  readonly disk: number;
  readonly disks: number;
  readonly nics: number;
}

export interface VmType extends Shape {
  readonly name: string;
  readonly disks: number;
  readonly nics: number;
  /** Money per second. */
  readonly price: number;
}

export function listPlatforms(platforms: Platforms): Platform[] {
  return Object.entries(platforms).map(([name, platform]) => {
    const { weight, cores, memory, disks, nics, speed, power, price } = platform;
    const disk = sum(disks);
    return { name, weight, cores, memory, disk, disks: disks.length, nics, speed, power, price };
  });
}

export function listVmTypes(types: VmTypes, platforms: Platforms, overcommit: number): VmType[] {
  return Object.entries(types).map(([name, type], index) => {
    const { cores, memory, disks, nics, price } = type;
    // Naming platforms slows placement, so those that are too small anyway are left to their size.
    const roomy = Object.keys(platforms).filter((it) => platforms[it].cores * overcommit >= cores);
    const able = roomy.filter(
      (it) => platforms[it].speed >= type.speed && platforms[it].bits >= type.bits,
    );
    const hostTypes = able.length < roomy.length ? new Set(able) : undefined;
    const { millicores, ...ask } = askFor({ cores, memory, disk: sum(disks) });
    // One literal, so that all types share a layout in the engine.
    return {
      name,
      index,
      cores,
      millicores,
      memory: ask.memory,
      disk: ask.disk,
      security: 0,
      hostTypes,
      disks: disks.length,
      nics,
      price,
    };
  });
}
