import type { Config } from '../../config/settings.ts';
import { RULES } from '../../rules/index.ts';
import type { Rule } from '../../rules/rule.ts';
import { InputError } from '../../util/errors.ts';

export interface RuleDescription
  extends Pick<Rule, 'id' | 'title' | 'boundary' | 'severity' | 'meaning' | 'firstCheck' | 'wrongWhen'> {
  /** Whether it is raised on one cycle, only across cycles, or both ways. */
  scope: 'cycle' | 'across' | 'both';
  causes: string[];
  /** As configured. */
  thresholds: Record<string, number>;
  defaultThresholds: Record<string, number>;
}

export interface Rules {
  schemaVersion: 1;
  /** Causes stand before their effects. */
  rules: RuleDescription[];
}

export interface RulesOptions {
  /** Only this rule. It may carry its cause, as in a report: `false-positive-start/bot-feedback`. */
  id?: string;
  config?: Config;
}

function describe(rule: Rule, config: Config | undefined): RuleDescription {
  const { id, title, boundary, severity, meaning, firstCheck, wrongWhen, causes = [], thresholds = {} } = rule;
  return {
    id,
    title,
    boundary,
    severity,
    scope: !rule.across ? 'cycle' : rule.cycle || rule.session ? 'both' : 'across',
    meaning,
    causes: [...causes],
    thresholds: { ...thresholds, ...config?.rules?.[id] },
    defaultThresholds: { ...thresholds },
    firstCheck,
    wrongWhen,
  };
}

function find(given: string): Rule {
  const [name = ''] = given.toLowerCase().split('/');
  const rule = RULES.find(({ id }) => id === name);
  if (rule) return rule;
  const stems = name.split(/[^a-z]+/).flatMap((word) => (word.length > 2 ? word.slice(0, 4) : []));
  const likeness = ({ id }: Rule): number => stems.filter((stem) => id.includes(stem)).length;
  const best = Math.max(...RULES.map(likeness), 1);
  const near = RULES.filter((each) => likeness(each) === best).map(({ id }) => id);
  const hint = near.length > 0 ? `did you mean ${near.join(' or ')}?` : '"cycle-inspect rules" lists them';
  throw new InputError(`there is no rule "${given}"; ${hint}`);
}

/** The rules with their thresholds. Throws InputError for an id that is no rule's. */
export function rules({ id, config }: RulesOptions = {}): Rules {
  return { schemaVersion: 1, rules: (id === undefined ? RULES : [find(id)]).map((rule) => describe(rule, config)) };
}
