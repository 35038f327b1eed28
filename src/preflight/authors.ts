import { anyOf } from '../util/patterns.ts';

/** The authors that Řehoř's own scripts take for bots. */
export const isObviousBot = (author: string): boolean =>
  /\[bot\]|-bot$|^(?:github-actions|dependabot|renovate)$/i.test(author);

const OTHER_BOTS = anyOf(
  'i',
  /(?:^|[-_ .])(?:(?:ro)?bot|ci|app|svc|runner|builder|deployer|automation|actions|pipelines?|noreply)(?:$|[-_ .\d])/,
  /(?:^|[-_ .])(?:deploy|preview|coverage|scanner|stale|renovate|reporter|commenter|service)(?:$|[-_ .\d])/,
  /^(?:danger|percy|prow|travis|jenkins(?:-\w+)?)$/,
  /^(?:circleci|buildkite|azure-pipelines|konflux|red-hat-konflux|openshift-|app-sre|packit|testing-farm)/,
  /^(?:codecov|coveralls|sonar|deepsource|codacy|codeclimate)/,
  /^(?:snyk|socket-security|gitguardian|semgrep|github-advanced)/,
  /^(?:netlify|vercel|cloudflare|chromatic)/,
  /^(?:mergify|graphite-app|changeset|cla-?assistant|linux-foundation)/,
);

const REVIEWERS = anyOf(
  'i',
  /coderabbit|sourcery|copilot|gemini-code|greptile|qodo|ellipsis|codex|(?<!p)review/,
  /^(?:cursor|claude)(?:$|\[bot|-(?:bot|code|ai))/,
);

export const isBot = (author: string): boolean => isObviousBot(author) || OTHER_BOTS.test(author);

/** A bot whose comments can be real work. People have "review" in their names too. */
export const isReviewBot = (author: string): boolean =>
  REVIEWERS.test(author) && (isBot(author) || !/review/i.test(author) || /copilot/i.test(author));
