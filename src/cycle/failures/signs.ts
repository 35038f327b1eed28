import { anyOf } from '../../util/patterns.ts';
import type { ExternalKind } from '../cycle.ts';

/** The harness stopped the call before it ran. Matched at the start of a flagged result. */
export const REFUSED_BY_HARNESS: [RegExp, ExternalKind][] = [
  [
    anyOf(
      'i',
      /^(?:<tool_use_error>)?(?:Error: )?(?:BLOCKED:|\w+ToolUse:\S+ hook|Hook \S+ (?:denied|blocked)|Blocked by|Command denied)/,
      /requested permissions? to|Permission (?:to use|for this)[^\n]{0,300} denied|requires? (?:manual )?approval|was blocked\b/,
      /denied by (?:the )?(?:sandbox|policy|hook|auto mode)|sandbox denied|rejected by (?:policy|user approval)|^approval policy is /,
    ),
    'permission',
  ],
  [
    /No such tool available|Unknown skill|is not available for execution|MCP server [^\n]{0,80}not (?:connected|found)/,
    'missing-tool',
  ],
];

/** The tool never did its job, because the call itself was wrong. */
export const MISUSE = anyOf(
  'im',
  /InputValidationError|validation errors? for |Input validation error|Invalid arguments|missing required (?:argument|parameter)/,
  /^(?:error: )?unknown (?:flag|option|command|shorthand|JSON field)|^usage:|unrecognized (?:arguments|option)|accepts (?:at most )?\d arg/,
  /src refspec|has no upstream branch|not a git repository|Missing script|must first push|syntax error near|exceeds maximum allowed/,
);

/** Causes outside the agent's own work, wherever they stand in a failed call's output. The first match stands. */
export const EXTERNAL: [RegExp, ExternalKind][] = [
  [
    anyOf(
      'im',
      /command not found|: not found$|is not recognized as an internal|executable file not found|spawn \S{1,200} ENOENT/,
      /Executable doesn't exist|Cannot connect to (?:the Docker daemon|Podman)|^env: [^\n]{1,80}No such file/,
      /^\S{0,200}python[\d.]*: No module named|Failed to spawn|^make(?:\[\d+\])?: [\w.-]+: No such file|Command "\S{1,80}" not found/,
      /JAVA_HOME is not set|could (?:not )?be found in (?:your )?PATH|not found (?:in|on) (?:your |the )?\$?PATH/,
    ),
    'missing-tool',
  ],
  [
    anyOf(
      'i',
      /Authentication (?:failed|required|error)|Bad credentials|\bUnauthori[sz]ed\b|(?:HTTP|error|status|code):? ?E?401\b|ENEEDAUTH/,
      /Permission denied \(publickey|could not read Username|gh auth login|not logged in|Host key verification failed/,
      /(?:token|credentials?|session) (?:has |have |is |are |may be )?(?:expired|invalid|revoked)|(?:invalid|expired) (?:api key|token|credentials)/,
      /gpg failed to sign|Unable to locate credentials|You must be logged in|ExpiredToken|No valid credential|Login failed/,
    ),
    'credentials',
  ],
  [
    anyOf(
      'i',
      /\bE(?:TIMEDOUT|CONNREFUSED|CONNRESET|NOTFOUND|AI_AGAIN|NETUNREACH|HOSTUNREACH)\b|Could not resolve (?:host|proxy)|no such host/,
      /Connection (?:refused|reset|timed out|closed|error|aborted)|Failed to (?:connect|establish)|Network is unreachable|network error/,
      /failure in name resolution|Name or service not known|(?:i\/o|handshake|Read) time(?:d )?out|dial tcp|error connecting to|socket hang up/,
      /certificate (?:verify failed|problem|has expired|signed by unknown)|self.signed certificate|CONNECT tunnel failed|ProxyError|^curl: \((?:6|7|28|35|56)\)/,
      /remote end hung up|RPC failed|No route to host|Operation timed out|Unable to connect to|fetch failed|Couldn't connect to/,
      /getaddrinfo|dns error|translate host name|UnknownHost|TLS handshake|SSL(?:Error|_ERROR| error)|deadline exceeded|Max retries exceeded/,
    ),
    'network',
  ],
  [
    anyOf(
      'm',
      /(?:\bHTTP(?:\/[\d.]+| [Ee]rror)?|returned error|[Ss]tatus(?: code)?|^Code):? [45]\d\d\b|\bcode E[45]\d\d\b|\b[45]\d\d (?:Client|Server) Error/,
      /\b(?:403 Forbidden|429 Too Many|50\d (?:Internal|Bad Gateway|Service|Gateway))|[Rr]ate limit (?:exceeded|reached)|toomanyrequests/,
      /^remote: (?:error|fatal|Permission|Repository not|GitLab:|You are not)|! \[(?:remote )?rejected\]|Could not read from remote|^GraphQL: /,
      /^fatal: (?:unable to access|repository \S{1,300} not found)|^Error from server|\bAccessDenied|ERR_PNPM_FETCH_|\b40[34]: (?:Forbidden|Not Found)/,
      /(?:Could not|Failed to|Unable to) (?:fetch|download|load|reach|retrieve|transfer)\b[^\n]{0,200}https?:\/\//,
      /An error occurred \(\w+\) when calling|\b(?:PERMISSION_DENIED|UNAUTHENTICATED|RESOURCE_EXHAUSTED)\b/,
      /manifest unknown|pull access denied|requested access to the resource is denied/,
      /[Nn]o space left on device|\bENOSPC\b|Disk quota exceeded|Read-only file system/,
    ),
    'provider',
  ],
  [
    /\bEACCES\b|: cannot [^\n]{1,300}: Permission denied|\b13[:\]] Permission denied|Operation not permitted/,
    'permission',
  ],
];

/** It went wrong on the agent's own machine, although the command also speaks to a service. */
export const LOCAL_TROUBLE = /(?:^|[ :])cd:(?:\d+:)? |^jq: |^CONFLICT \(|would be overwritten by|^Traceback \(most/m;

export const OWN_SERVER = /localhost(?![.-]\w)|127\.0\.0\.1|(?<!\d)0\.0\.0\.0|::1\b/;

/** A test runner's own verdict. */
export const TESTS_FAILED = anyOf(
  'm',
  /^(?:\[[\w:-]{1,30}\] )? {0,4}(?:--- )?FAIL(?:ED)?(?!:? 0\b)(?:[ \t:]|$)|^not ok \d|^test result: FAILED|^Failed! |^(?:#|ℹ) fail [1-9]/,
  /^[ =]{0,80}(?:Tests?(?: Files| Suites)?:? {1,9})?(?:\d+ \w+, ){0,3}[1-9]\d* (?:failed|failing)\b|^=+ [^\n]{0,80}\b[1-9]\d* errors?\b/,
  /^\d+ (?:examples?|tests?|runs?), (?:\d+ assertions, )?(?:[1-9]\d* failures?|0 failures, [1-9])|Tests run: \d+, (?:Failures: 0, Errors|Failures): [1-9]/,
  /^ {0,4}[\w.-]{1,40}: FAIL code \d|^FAILURES!|^\d+ tests completed, [1-9]\d* failed|^\d+% tests passed, [1-9]|^ {0,2}[1-9]\d* fail$/,
  /^(?:error: test run|Test Suite|Test Run) [Ff]ailed|Some tests failed|^\[error\] Failed tests|^\/\/\S{1,200} {1,80}FAILED in /,
);
export const TESTS_PASSED = /\b[1-9]\d* (?:passed|passing)\b|^ok {1,2}\t|^PASS$|^OK$|test result: ok|\b0 failures/m;

export const BUILD_FAILED = anyOf(
  'm',
  /\berror TS\d+|^error(?:\[E\d+\])?: could not compile|^error\[E\d+\]|✖ \d+ problems? \([1-9]|^Found [1-9]\d* errors?(?! \(\d+ fixed, 0)/,
  /BUILD FAIL|\[(?:build|setup) failed\]|Failed to compile|^make(?:\[\d+\])?: \*\*\*|ERROR task failed|^\S{1,200}\.go:\d+:\d+: /,
);

/** A script's report on one of its steps. It counts whatever the exit code. */
export const STEP_FAILED =
  /^(?:[^\n]{0,60}?(?:\[FAIL(?:ED)?\]|(?<!\b0|PASS) FAIL(?:ED)?$)| {0,6}(?:[\w./-]{1,80}: )?FAIL(?:ED)?(?!:? 0\b)(?:[: ]|$)| {0,6}[✗❌] |ERR(?:OR)?: )/gm;

/** A program's last words. They count only where the exit code was hidden, since healthy programs log such lines too. */
export const PROGRAM_FAILED = anyOf(
  'm',
  /^(?:fatal|error|Error|ERROR|FATAL|panic): |^Traceback \(most recent|^npm (?:ERR!|error) |(?:^|\})g(?:h|lab): |^GraphQL: |^HTTP [45]\d\d\b/,
  /^curl: \(\d+\)|command not found|^ ! \[(?:remote )?rejected\]|^remote: (?:error|Permission)|^CONFLICT \(|^error connecting to/,
  /^pull request create failed|^a pull request for [^\n]{0,300} already exists|^failed to \w+|^ERR_PNPM|^Error from server|^ssh: /,
  // The banner of `glab`.
  /^ {1,4}ERROR {0,4}$/,
);

/** Words that nothing but a refused push or pull request prints. */
export const PUBLISHING_FAILED = anyOf(
  'm',
  /^error: failed to push|^fatal: (?:unable to access|Authentication)|^pull request create failed/,
  /^g(?:h|lab): [^\n]{0,300}\(HTTP [45]|^\{"message":"[^"]{1,200}","(?:errors|documentation_url)"/,
);

/** Where no known sign shows, these tell which line of a failed output to quote. */
export const ERROR_WORD = /[a-z]Error: |(?<![\w=/.-])(?:error|ERROR)(?: TS\d+|\[\w+\])?:/;
export const FAILURE_WORD =
  /(?<![\w=/.-])(?:errors?|failed|failure|cannot|unable to|not found|denied|timed out|exit status)\b(?![=/.-]\w)/i;

export const ALREADY_DONE =
  /already exists|already (?:been )?(?:merged|closed|archived|in (?:that |this |the )?(?:status|state))|Another open merge request|nothing to commit/i;

export const SUB_AGENT_DIED = /^(?:API Error|Prompt is too long|You've hit your limit)/;
