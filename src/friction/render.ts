import { asJson, asNdjson } from '../report/render.ts';
import type { LookOptions } from '../report/text/layout.ts';
import type { Friction } from './types.ts';

type Renderer = (friction: Friction, options: LookOptions) => string | Promise<string>;

const RENDERERS = {
  text: async (friction, options) => (await import('./text.ts')).renderText(friction, options),
  json: asJson,
  ndjson: ({ windows }) => asNdjson(windows),
  markdown: async (friction) => (await import('./markdown.ts')).renderMarkdown(friction),
} satisfies Record<string, Renderer>;

export type FrictionFormat = keyof typeof RENDERERS;
export const FRICTION_FORMATS = Object.keys(RENDERERS) as FrictionFormat[];

export async function renderFriction(
  friction: Friction,
  format: FrictionFormat = 'text',
  options: LookOptions = {},
): Promise<string> {
  return (RENDERERS[format] as Renderer)(friction, options);
}
