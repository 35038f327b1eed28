import { type Detector, type Kind, list, masking } from '../detector.ts';
import { isPlain } from '../words.ts';

type Shape = [kind: Kind, cues: string, pattern: RegExp];

// Each comment says where to look when a shape changes. Lengths are loose on purpose, since vendors lengthen their
// tokens and logs cut them short, but never open: `{16,}` overflows the engine's stack on megabytes of letters.
const SHAPES: Shape[] = [
  // GitHub changelog, 2021-03-31, on token formats
  [
    'github-token',
    'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_',
    /(?:gh[pousr]|github_pat)_\w{10,4000}(?:\.[\w-]{16,4000}){0,2}/y,
  ],
  // GitLab docs, on token prefixes
  [
    'gitlab-token',
    'glpat- gldt- glrt- glrtr- glcbt- glptt- glft- glffct- glimt- glagent- gloas- glsoat- glwt- GR1348941',
    /(?:gl[a-z]{2,5}-|GR1348941)[\w-]{10,4000}(?:\.[0-9a-z]{2}\.?[0-9a-z]{7,4000})?/y,
  ],
  // Atlassian staff, in the community thread on Bitbucket's token prefixes
  ['atlassian-token', 'ATATT ATCTT ATBB BBDC-', /(?:AT[AC]TT|\bATBB|BBDC-)[\w+/=-]{16,4000}/y],
  // Linear docs, on API keys
  ['linear-token', 'lin_api_ lin_oauth_', /lin_[a-z]+_\w{16,4000}/y],
  // Notion docs, on integration tokens
  ['notion-token', 'ntn_ secret_', /\b(?:ntn_[A-Za-z0-9]{20,4000}|secret_[A-Za-z0-9]{40,4000})/y],
  // Airtable docs, on personal access tokens
  ['airtable-token', 'pat', /\bpat[A-Za-z0-9]{14}\.[a-f0-9]{64}/y],
  // Meta docs, on access tokens
  ['meta-token', 'EAA', /(?<![\w+/])EAA[A-Za-z0-9]{80,4000}(?![\w+/=])/y],
  // Slack docs, on token types
  ['slack-token', 'xox xapp-', /(?:xoxe\.)?(?:xox[a-z]|xapp)-[\w%-]{10,4000}/y],
  // Slack docs, on incoming webhooks
  ['slack-webhook', 'hooks.slack.com/', /hooks\.slack\.com\/[a-z]+\/([\w/]{16,4000})/dy],
  // Discord docs, on webhooks
  ['discord-webhook', '/api/webhooks/', /\/api\/webhooks\/\d+\/([\w-]{16,4000})/dy],
  // Discord docs, on bot tokens
  ['discord-token', '.G .X .Y', /\.(?<=\b(?<head>[MNO][A-Za-z0-9]{22,27})\.)[\w-]{6}\.[\w-]{27,4000}/y],
  // crates.io's source, on its API tokens
  ['crates-token', 'cio', /\bcio[A-Za-z0-9]{32}\b/y],
  // Telegram docs, on bot tokens
  ['telegram-token', '0:A', /(?<=\d{7})\d:(A[\w-]{30,4000})/dy],
  // Anthropic docs, on API keys
  ['anthropic-key', 'sk-ant-', /sk-ant-[\w-]{14,4000}/y],
  // OpenAI docs, on API keys. Many other model providers copy the prefix.
  ['openai-key', 'sk-', /(?<![A-Za-z0-9])sk-(?!ant-)[\w-]{18,4000}/y],
  // Hugging Face docs, on user access tokens
  ['huggingface-token', 'hf_ api_org_', /\b(?:hf|api_org)_[A-Za-z0-9]{20,4000}/y],
  // The API key pages of Groq, xAI, Perplexity, Replicate, NVIDIA, Tavily, LangSmith and Pinecone
  ['model-key', 'gsk_ xai- pplx- r8_ nvapi- tvly- lsv2_ pcsk_', /\b[a-z0-9]{2,5}[_-][\w-]{28,4000}/y],
  // The API key pages of Cerebras, Fireworks, Together, Jina, RunPod, E2B, Firecrawl, Context7 and Weights & Biases
  [
    'model-key',
    'csk- fw_ tgp_v1_ jina_ rpa_ e2b_ fc- ctx7sk- wandb_v1_',
    /(?<![\w-])(?:(?:tgp_v1_|wandb_v1_|ctx7sk-|jina_)[\w-]{30,4000}|[a-z2]{2,3}[_-][A-Za-z0-9]{22,4000}\b)/y,
  ],
  // AWS docs, on IAM identifiers
  ['aws-key', 'AKIA ASIA ABIA ACCA', /(?<![A-Za-z0-9])A(?:KIA|SIA|BIA|CCA)[A-Z0-9]{12,4000}/y],
  // AWS docs, on access keys for IAM users. The secret has no prefix, but is printed right after its id.
  ['aws-secret', 'AKIA ASIA', /A[KS]IA[A-Z0-9]{16}[\s,:;"'|]{1,9}([A-Za-z0-9+/]{40})(?![\w+/])/dy],
  // AWS docs, on Bedrock API keys and temporary security credentials
  ['aws-token', 'ABSK bedrock-api-key- IQoJb3JpZ2lu FwoGZXIvYXdz', /\b(?:ABSK|bedrock-|IQoJ|FwoG)[\w+/=-]{40,4000}/y],
  // Google Cloud docs, on API keys
  ['google-key', 'AIza', /(?<![A-Za-z0-9])AIza[\w-]{16,4000}/y],
  // Google Cloud docs, on token types
  ['google-token', 'ya29. GOCSPX- 1//0', /\b(?:ya29\.(?:[a-z]\.)?|GOCSPX-|1\/\/0)[\w-]{16,4000}/y],
  // Microsoft Purview docs, on Microsoft Entra client secret
  ['azure-secret', '0Q~', /(?<=(?<head>[\w~.-]{3}))\dQ~[\w~.-]{30,4000}/y],
  // DigitalOcean docs, on personal access tokens
  ['digitalocean-token', 'dop_v1_ doo_v1_ dor_v1_', /do[por]_v1_\w{16,4000}/y],
  // The token pages of Heroku, Fly.io, Netlify, Supabase, PlanetScale, Tailscale, Pulumi and Alibaba Cloud
  [
    'cloud-token',
    'HRKU- fo1_ fm1r_ fm1a_ fm2_ nfp_ sbp_ pscale_ tskey- pul- LTAI',
    /\b(?:(?:HRKU|tskey|pul)-[\w-]{20,4000}|LTAI\w{12,4000}|[a-z0-9]{3,6}_[\w+/=-]{30,4000})/y,
  ],
  // The token pages of Vercel, Cloudflare, Render, Neon and Supabase
  [
    'cloud-token',
    'vcp_ vck_ cfut_ cfat_ cfk_ rnd_ napi_ npg_ sb_secret_',
    /\b(?:sb_secret_[\w-]{20,4000}|npg_[A-Za-z0-9]{12}\b|[a-z]{3,4}_[A-Za-z0-9]{24,4000})/y,
  ],
  // Docker docs, on swarm join tokens, and K3s docs, on tokens
  ['cluster-token', 'SWMTKN- K10', /\b(?:SWMTKN-1-[\w-]{20,4000}|K10[a-f0-9]{64}::[\w:.]{8,4000})/y],
  // Databricks docs, on personal access token authentication
  ['databricks-token', 'dapi', /\bdapi[a-f0-9]{24,4000}(?:-\d)?/y],
  // Red Hat OpenShift docs, on OAuth access tokens
  ['openshift-token', 'sha256~', /sha256~[\w-]{12,4000}/y],
  // HashiCorp Vault docs, on tokens
  [
    'vault-token',
    'hvs. hvb. hvr. s.',
    /(?<![\w.])(?:hv[sbr]\.[\w-]{16,4000}|s\.(?=[A-Za-z]{0,23}\d)[A-Za-z0-9]{24}(?![\w(]))/y,
  ],
  // HCP Terraform docs, on API tokens
  ['terraform-token', '.atlasv1.', /(?<=(?<head>\w{0,14}))\.atlasv1\.[\w=-]{16,4000}/y],
  // Doppler docs, on auth token formats
  ['doppler-token', 'dp.', /\bdp\.(?:pt|st|sa|ct|scim|audit)\.(?:[\w-]{1,35}\.)?\w{20,4000}/y],
  // 1Password docs, on service account security
  ['1password-token', 'ops_eyJ', /ops_eyJ[\w+/=-]{16,4000}/y],
  // 1Password docs, on the Secret Key
  ['1password-key', 'A3-', /\bA3-[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}){4,5}\b/y],
  // age docs, on X25519 identities
  ['age-key', 'AGE-SECRET-KEY-1', /AGE-SECRET-KEY-1\w{16,4000}/y],
  // npm docs, on access tokens
  ['npm-token', 'npm_', /npm_[A-Za-z0-9]{20,4000}/y],
  // PyPI docs, on API tokens
  ['pypi-token', 'pypi-Ag', /pypi-Ag[\w-]{16,4000}/y],
  // Docker docs, on personal access tokens
  ['docker-token', 'dckr_', /dckr_[po]at_[\w-]{12,4000}/y],
  // The API key pages of RubyGems, NuGet, Clojars and JFrog
  [
    'registry-token',
    'rubygems_ oy2 CLOJARS_ AKCp cmVmd',
    /\b(?:rubygems_|oy2|CLOJARS_|AKCp|cmVmd)[A-Za-z0-9]{30,4000}/y,
  ],
  // The token pages of CircleCI, Buildkite, SonarQube, Sourcegraph, Postman and Figma
  [
    'service-token',
    'CCIPAT_ CCIPRJ_ bkua_ squ_ sqp_ sqa_ sgp_ PMAK- figd_',
    /\b(?:CCIP[A-Z]{2}_|PMAK-|[a-z]{3,4}_)[\w-]{30,4000}/y,
  ],
  // The token pages of Harness, Octopus Deploy, Prefect, ReadMe, Infracost, HubSpot, Dropbox and Adobe
  [
    'service-token',
    'pat. sat. API- pnu_ rdme_ ico- pat- sl. p8e-',
    /(?<![\w.-])(?:[ps]at\.[\w-]{22}\.\w{24}\.\w{20}|API-[A-Z0-9]{26,40}|(?:pnu_|rdme_|ico-|p8e-)[A-Za-z0-9]{32,4000}|pat-[a-z]{2}\d-[\da-f-]{36}|sl\.(?:u\.)?[\w-]{100,4000})/y,
  ],
  // Grafana docs, on service accounts and access policies
  ['grafana-token', 'glsa_ glc_ eyJrIjoi', /\b(?:glsa_|glc_|eyJrIjoi)[\w+/=]{24,4000}/y],
  // Sentry docs, on auth tokens
  ['sentry-token', 'sntrys_ sntryu_', /sntry[su]_[\w+/=]{16,4000}/y],
  // The API key pages of New Relic, Dynatrace and PostHog
  ['monitoring-key', 'NRAK- NRII- dt0c01. phx_', /\b(?:NR[A-Z]{2}-|dt0[cs]\d\d\.\w+\.|phx_)[\w-]{24,4000}/y],
  // Stripe docs, on API keys
  ['stripe-key', 'sk_ rk_ whsec_', /\b(?:[sr]k_(?:live|test|prod)|whsec)_[A-Za-z0-9]{10,4000}/y],
  // Shopify docs, on access tokens
  ['shopify-token', 'shpat_ shpca_ shppa_ shpss_', /shp[a-z]{2}_\w{16,4000}/y],
  // Square docs, on access tokens
  ['square-token', 'sq0atp- sq0csp-', /sq0[a-z]{3}-[\w-]{20,4000}/y],
  // SendGrid docs, on API keys
  ['sendgrid-key', 'SG.', /\bSG\.[\w-]{16,40}\.[\w-]{16,4000}/y],
  // The API key pages of Brevo, Mailgun, Twilio and Resend
  [
    'mail-key',
    'xkeysib- key- SK re_',
    /(?<![\w-])(?:xkeysib-[\w-]{30,4000}|(?:key-|SK)[a-f0-9]{32}\b|re_[A-Za-z0-9]{8,9}_[A-Za-z0-9]{20,40}\b)/y,
  ],
  // RFC 7519, "JSON Web Token"
  ['jwt', 'eyJ', /(?<![A-Za-z0-9])eyJ[\w-]{8,500}\.[\w-]{8}[\w-]*(?:\.[\w-]+){0,3}/y],
  // Not one vendor, but the convention that most follow: a short name, what it is, and a long random tail.
  [
    'key',
    '_live_ _pat_ _sk_ _api_ _secret_ sk_',
    /(?<=\b(?<head>[a-z]{2,12}))_(?:live|pat|sk|api|secret)_[A-Za-z0-9]{24,4000}|\bsk_[A-Za-z0-9]{24,4000}/y,
  ],
];

/** Documentation writes `ghp_xxxxxxxx` and `sk-ant-your-key-here`. */
const looksGenerated = (token: string): boolean => !isPlain(token) && !/x{8}/i.test(token);

export const vendorDetectors = (): Detector[] =>
  SHAPES.map(([kind, cues, pattern]) => masking(kind, list(cues), pattern, looksGenerated));
