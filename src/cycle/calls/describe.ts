import type { EventOf } from '../../formats/event.ts';
import { asObject } from '../../util/json.ts';
import { shortName } from './tool-steps.ts';

const SHOWN_FIELDS = 4;

function describeInput(input: unknown, depth = 0): string[] {
  return Object.entries(asObject(input)).flatMap(([key, value]) => {
    if (key === 'instance_id' || value === null) return [];
    if (typeof value !== 'object') return [`${key}=${/\s/.test(`${value}`) ? `"${value}"` : value}`];
    return depth === 0 ? describeInput(value, 1) : [];
  });
}

/** The tool and what it is aimed at, at full length. */
export function describeCall({ name, use, input }: EventOf<'call'>): string {
  switch (use.type) {
    case 'shell':
      return `${name} ${use.command}`;
    case 'edit':
      return `${name} ${use.paths.join(' ')}`;
    case 'read':
      return `${name} ${use.target}`;
    case 'delegate':
      return `${name} ${use.description}`;
    default:
      return [shortName(name), ...describeInput(input).slice(0, SHOWN_FIELDS)].join(' ');
  }
}
