import { readFile } from 'node:fs/promises';
import type { Config } from './settings.ts';

export const parseConfig = (value: unknown): Config => value as Config;

export const loadConfig = async (path: string): Promise<Config> =>
  parseConfig(JSON.parse(await readFile(path, 'utf8')));
