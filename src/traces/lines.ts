export { encodingOf } from './text.ts';
