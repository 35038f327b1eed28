import type { EventOf } from '../../formats/event.ts';
import { asObject, type JsonObject } from '../../util/json.ts';
import { NAMING_KEY } from '../../util/patterns.ts';
import { shortName } from './tool-steps.ts';

const SHOWN_FIELDS = 4;

/** Adds the first few plain fields to `shown`, from one level down too, and any that may name one of them a secret. */
function describeInput(input: JsonObject, shown: string[], isNested: boolean): string[] {
  for (const key in input) {
    const value = input[key];
    if (shown.length > SHOWN_FIELDS && !NAMING_KEY.test(key)) continue;
    if (key === 'instance_id' || value === null) continue;
    if (typeof value !== 'object') shown.push(`${key}=${/\s/.test(`${value}`) ? `"${value}"` : value}`);
    else if (!isNested) describeInput(asObject(value), shown, true);
  }
  return shown;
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
      return describeInput(input, [shortName(name)], false).join(' ');
  }
}
