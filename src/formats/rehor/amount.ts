import { asNumber } from '../../util/json.ts';

/** A count or a cost. Database clients export big integers and decimals as strings. */
export const asAmount = (value: unknown): number | undefined =>
  asNumber(typeof value === 'string' && value.trim() ? Number(value) : value);
