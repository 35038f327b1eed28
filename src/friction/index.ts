export { type FrictionOptions, friction } from './friction.ts';
export { type FrictionFormat, renderFriction } from './render.ts';
export type { Fault, Friction, Measures, NamedRate, Rate } from './types.ts';
