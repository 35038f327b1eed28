import type { Command } from 'commander';
import type { RulesFormat } from '../../views/rules/render.ts';
import { deliver } from '../deliver.ts';
import { type Flags, withOutput } from '../flags.ts';
import { chooseFormat, lookOf } from '../format.ts';
import { optionsOf } from '../options.ts';

const FORMATS: RulesFormat[] = ['text', 'json', 'markdown'];

const EXAMPLES = `
Examples:
  cycle-inspect rules
  cycle-inspect rules tool-loop --config team.json`;

async function run(id: string | undefined, flags: Flags): Promise<void> {
  const format = chooseFormat(flags, FORMATS);
  const { rules } = await import('../../views/rules/rules.ts');
  const { renderRules } = await import('../../views/rules/render.ts');
  const described = rules({ id, config: (await optionsOf(flags)).config });
  await deliver({ output: [await renderRules(described, format, lookOf(flags))] }, flags);
}

export function addRules(program: Command): void {
  withOutput(program.command('rules'), FORMATS)
    .summary('the rules, or what one of them means')
    .description("The rules; or one rule's meaning, causes, thresholds, first check, and when it is wrong.")
    .argument('[id]', 'a rule as a report names it, such as tool-loop')
    .optionsGroup('Input:')
    .option('--config <file>', 'show the thresholds of this configuration; or set CYCLE_INSPECT_CONFIG')
    .addHelpText('after', EXAMPLES)
    .action(run);
}
