import * as option from '../../schema/option.ts';
import type { Model } from '../model.ts';

export const consolidation: Model = {
  about: 'Reserved; it cannot run yet',
  options: option.refine(option.group({}, {}), (_settings, complain) =>
    complain('this model cannot run yet.'),
  ),
  metrics: {},
  start: () => ({ finish: () => ({}) }),
};
