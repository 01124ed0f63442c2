/** Text in a chart. Nothing here can measure a font, so widths are estimates for Helvetica. */
import { type Attributes, element, type Markup } from '../markup.ts';

export const FONT_SIZE = 12;
export const LINE = 14;

function widthOfCharacter(character: string): number {
  if (" .,:;'()[]{}ijlftr-".includes(character)) return 3.5;
  if (character > '\u2e7f' || 'mwMW%→'.includes(character)) return 11.5;
  return character >= 'A' && character <= 'Z' ? 8.5 : 6.8;
}

export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += widthOfCharacter(character);
  return width;
}

export function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
}

export function shorten(text: string, room: number): string {
  if (widthOf(text) <= room) return text;
  let kept = '';
  let width = widthOf('……');
  for (const character of text) {
    width += widthOfCharacter(character);
    if (width > room) break;
    kept += character;
  }
  return `${kept}…`;
}

/** Breaks after blanks and the dots of a path. What is left at the last line is cut short. */
export function wrap(text: string, room: number, mostLines: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/(?<= |\D\.|:(?! ))/)) {
    const last = lines.length - 1;
    const fits = last >= 0 && widthOf((lines[last] + word).trimEnd()) <= room;
    if (fits || lines.length === mostLines) lines[last] += word;
    else lines.push(word);
  }
  return lines.map((line) => shorten(line.trimEnd(), room));
}

export type Anchor = 'start' | 'middle' | 'end';

/** `y` is the middle of the line, and not its base. */
export function label(
  text: string,
  x: number,
  y: number,
  anchor: Anchor,
  more: Attributes = {},
): Markup {
  const position = { x, y: y + FONT_SIZE / 3, 'text-anchor': anchor !== 'start' && anchor };
  return element('text', { ...position, ...more }, text);
}
