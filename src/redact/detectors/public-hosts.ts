import { isLoopback } from '../../util/loopback.ts';
import { list } from '../detector.ts';

export type HostTest = (host: string) => boolean;

/** Public with all their subdomains. Domains that give each customer a subdomain do not belong here. */
const DOMAINS = `github.com githubusercontent.com github.blog githubstatus.com gitlab.com bitbucket.org codeberg.org git-scm.com
  anthropic.com claude.com claude.ai openai.com chatgpt.com cursor.com modelcontextprotocol.io huggingface.co openrouter.ai
  npmjs.com npmjs.org yarnpkg.com pnpm.io nodejs.org deno.land deno.com bun.sh jsr.io unpkg.com jsdelivr.net esm.sh
  python.org pypi.org pythonhosted.org pypa.io pytest.org python-poetry.org astral.sh readthedocs.io pydantic.dev
  palletsprojects.com djangoproject.com tiangolo.com numpy.org pydata.org pytorch.org anaconda.org sqlalchemy.org
  go.dev golang.org gopkg.in uber.org rust-lang.org crates.io docs.rs rubygems.org ruby-lang.org rubyonrails.org php.net
  packagist.org maven.org gradle.org spring.io apache.org eclipse.org openjdk.org kotlinlang.org nuget.org swift.org
  docker.com docker.io ghcr.io quay.io kubernetes.io k8s.io helm.sh cncf.io opentelemetry.io prometheus.io terraform.io
  hashicorp.com debian.org ubuntu.com alpinelinux.org archlinux.org fedoraproject.org kernel.org gnu.org brew.sh curl.se
  w3.org whatwg.org ietf.org rfc-editor.org iana.org unicode.org json-schema.org schema.org schemastore.org yaml.org
  mozilla.org wikipedia.org stackoverflow.com stackexchange.com serverfault.com superuser.com arxiv.org doi.org
  semver.org keepachangelog.com conventionalcommits.org opensource.org creativecommons.org spdx.org shields.io owasp.org
  react.dev reactjs.org nextjs.org vuejs.org angular.dev angular.io svelte.dev vite.dev vitejs.dev vitest.dev jestjs.io
  typescriptlang.org eslint.org prettier.io biomejs.dev babeljs.io js.org playwright.dev cypress.io tailwindcss.com
  patternfly.org socket.io prisma.io pris.ly graphql.org postgresql.org sqlite.org mysql.com redis.io nginx.org
  gstatic.com youtube.com youtu.be reddit.com ycombinator.com medium.com dev.to nist.gov cve.org mitre.org letsencrypt.org
  graphite.dev graphite.com contributor-covenant.org editorconfig.org sourceforge.net launchpad.net readthedocs.org
  llvm.org cmake.org cppreference.com perl.org cpan.org metacpan.org haskell.org hex.pm hexdocs.pm dart.dev pub.dev
  flutter.dev android.com chromium.org v8.dev web.dev tc39.es caniuse.com freedesktop.org man7.org openssl.org openssh.com
  expressjs.com nestjs.com nuxt.com astro.build tanstack.com zod.dev mui.com rollupjs.org mochajs.org electronjs.org
  typescript-eslint.io laravel.com symfony.com getcomposer.org ansible.com jenkins.io istio.io grpc.io protobuf.dev
  scipy.org scikit-learn.org matplotlib.org tensorflow.org jupyter.org pre-commit.com swagger.io openapis.org jwt.io
  opencollective.com archive.org`;

/** Public under this very name, or with `www`, `docs`, `api` and the like before it. */
const SITES = `example.com example.org example.net google.com googleapis.com microsoft.com apple.com amazon.com aws.amazon.com
  amazonaws.com atlassian.com atlassian.net slack.com discord.com telegram.org redhat.com access.redhat.com openshift.com
  cloudflare.com vercel.com netlify.com heroku.com stripe.com sentry.io grafana.com datadoghq.com mongodb.com oracle.com
  jetbrains.com visualstudio.com circleci.com codecov.io linear.app notion.so twitter.com x.com
  linkedin.com facebook.com gmail.com gcr.io github.io microsoftonline.com sendgrid.com twilio.com
  host.docker.internal host.containers.internal metadata.google.internal kubernetes.default.svc
  kubernetes.default.svc.cluster.local cluster.local`;
const SERVICE =
  /^(?:www|docs?|api|developers?|support|help|learn|code|cloud|status|blog|hooks|registry|mcr|fonts|oauth2|accounts|login|id|cdnjs|sts|iam|aiplatform|generativelanguage)\./;

let builtIn: { domains: Set<string>; sites: Set<string> } | undefined;

/** Whether a host may be shown. `more` are the user's own public domains, each with its subdomains. */
export function publicHostTest(more: string[]): HostTest {
  const own = new Set(more.map((domain) => domain.toLowerCase().replace(/^\*\./, '')));
  return (name) => {
    builtIn ??= { domains: new Set(list(DOMAINS)), sites: new Set(list(SITES)) };
    const { domains, sites } = builtIn;
    const host = name.toLowerCase();
    // Its paths are people's own documents.
    if (host === 'docs.google.com') return own.has(host);
    if (isLoopback(host) || sites.has(host) || sites.has(host.replace(SERVICE, ''))) return true;
    const labels = host.split('.');
    return labels.map((_, at) => labels.slice(at).join('.')).some((domain) => domains.has(domain) || own.has(domain));
  };
}
