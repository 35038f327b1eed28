import { joined } from '../../report/figures.ts';
import { code, document, table } from '../../report/markdown/escape.ts';
import { SYMBOLS } from '../../report/phrases.ts';
import { asJson } from '../../report/render.ts';
import { createLook, hang, type Look, type LookOptions, paragraphs, widest } from '../../report/text/layout.ts';
import { groupBy } from '../../util/group.ts';
import { capitalised } from '../../util/words.ts';
import type { RuleDescription, Rules } from './rules.ts';

const SCOPES = { cycle: 'one cycle', across: 'across cycles', both: 'one cycle and across cycles' };

const INTRODUCTION = `A finding names its rule, the layer that is likely at fault, and the lines that show it. The severity here is the usual one;
a finding can have another. Thresholds can be changed under \`rules\` in the [configuration](configuration.md#rules).
\`cycle-inspect rules --format markdown\` prints this page.`;

const factsOf = ({ severity, boundary, scope }: RuleDescription): string =>
  joined(severity, `layer: ${boundary}`, SCOPES[scope]);

/** A rule's labelled parts. `name` marks up a word of the configuration or of the JSON. */
function partsOf(rule: RuleDescription, name: (word: string) => string): [label: string, text: string][] {
  const thresholds = Object.entries(rule.thresholds).map(([key, value]) => {
    const preset = rule.defaultThresholds[key];
    return `${name(key)} = ${value}${value === preset ? '' : ` (default ${preset})`}`;
  });
  const parts: [string, string][] = [
    ['Raised when', rule.meaning],
    ['Causes', rule.causes.map(name).join(', ')],
    ['Thresholds', thresholds.join(', ')],
    ['First check', rule.firstCheck.replace(/^[a-z]+\b/, capitalised)],
    ['Wrong when', rule.wrongWhen],
  ];
  return parts.filter(([, text]) => text);
}

function ruleAsText(rule: RuleDescription, look: Look): string {
  const { paint } = look;
  const colour = paint[rule.severity];
  return paragraphs([
    [
      paint.bold(colour(`${SYMBOLS[rule.severity]} ${rule.id}`)),
      ...hang('  ', rule.title, look, { paint: paint.bold }),
      ...hang('  ', factsOf(rule), look, { paint: paint.dim }),
    ],
    ...partsOf(rule, String).map(([label, text]) => hang(`  ${label.padEnd(11)}  `, text, look)),
  ]);
}

function listAsText(all: RuleDescription[], look: Look): string {
  const { paint } = look;
  const width = widest(all.map(({ id }) => id));
  const row = ({ id, severity, title, scope }: RuleDescription): string[] =>
    hang(`  ${SYMBOLS[severity]} ${id.padEnd(width)}  `, `${title}${scope === 'across' ? ' *' : ''}`, look, {
      paintLead: (lead) => lead.replace(SYMBOLS[severity], paint[severity]),
    });
  const key = `${SYMBOLS.error} error, ${SYMBOLS.warning} warning, * only across cycles. "cycle-inspect rules ID" explains one.`;
  return paragraphs([
    ...[...groupBy(all, ({ boundary }) => boundary)].map(([layer, own]) => [paint.bold(layer), ...own.flatMap(row)]),
    hang('', key, look, { paint: paint.dim }),
  ]);
}

/** A rule's texts are the project's own Markdown, in which only an option or a tag needs help. */
const markdownOf = (text: string): string =>
  text.replace(/`[^`]*`|(--[a-z-]+(?: start| skip)?|<[\w-]+>)/g, (all, bare) => (bare ? code(bare) : all));

function ruleAsMarkdown(rule: RuleDescription): string[] {
  const parts = partsOf(rule, code).map(([label, text]) => `- **${label}:** ${markdownOf(text)}`);
  return [`## ${rule.id}`, `**${rule.title}** (${factsOf(rule)})`, parts.join('\n')];
}

function listAsMarkdown(all: RuleDescription[]): string[] {
  const rows = all.map(({ id, title, boundary, severity }) => [`[${code(id)}](#${id})`, title, boundary, severity]);
  return ['# Rules', INTRODUCTION, table(['Rule', 'Verdict', 'Layer', 'Severity'], rows)];
}

export type RulesFormat = 'text' | 'json' | 'markdown';

export async function renderRules(
  view: Rules,
  format: RulesFormat = 'text',
  options: LookOptions = {},
): Promise<string> {
  const { rules } = view;
  const only = rules.length === 1 ? rules[0] : undefined;
  if (format === 'json') return asJson(view);
  if (format === 'markdown')
    return document([...(only ? [] : listAsMarkdown(rules)), ...rules.flatMap(ruleAsMarkdown)]);
  const look = await createLook(options);
  return only ? ruleAsText(only, look) : listAsText(rules, look);
}
