import { DAY, HOUR, MINUTE } from './time.ts';

/** Groups digits by hand, because the first use of `Intl` costs a small run a fifth of its time. */
const grouped = (digits: string): string => digits.replace(/\B(?=(?:\d{3})+(?:\.|$))/g, ',');

export const number = (value: number): string => grouped(String(Math.round(value)));

export const count = (amount: number, one: string, many = `${one}s`): string =>
  `${number(amount)} ${amount === 1 ? one : many}`;

export const dollars = (amount: number): string =>
  amount > 0 && amount < 0.005 ? '<$0.01' : `$${grouped(amount.toFixed(2))}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function duration(milliseconds: number): string {
  const two = (large: number, largeName: string, small: number, smallName: string): string =>
    `${Math.floor(milliseconds / large)}${largeName} ${Math.floor((milliseconds % large) / small)}${smallName}`;
  if (milliseconds < MINUTE) return `${Math.floor(milliseconds / 1000)}s`;
  if (milliseconds < HOUR) return two(MINUTE, 'm', 1000, 's');
  return milliseconds < DAY ? two(HOUR, 'h', MINUTE, 'm') : two(DAY, 'd', HOUR, 'h');
}

/** `a`, `a and b`, `a, b and c`. */
export const list = (items: string[]): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;

/** `2026-08-03 18:40`, from an ISO time. */
export const minuteOf = (iso: string): string => iso.slice(0, 16).replace('T', ' ');

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
