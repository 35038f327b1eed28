import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../util/errors.ts';
import { MINUTE } from '../../util/time.ts';
import { LIMITS, megabytes } from '../limits.ts';
import { errorCode } from '../system-error.ts';

const TRIES = 3;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;
const REDIRECTS = 5;
const SIGN_IN = 'set CYCLE_INSPECT_TOKEN or CYCLE_INSPECT_COOKIE, or pass --header';

/** A failure that may pass. */
class Transient extends InputError {
  waitMs = 0;
}

/** The dashboard answered, and has nothing at this path. */
export class NotFound extends InputError {}

/** Redirects are followed by hand, so that no request, let alone a credential, leaves the origin. */
async function request(url: URL, headers: Headers, signal: AbortSignal): Promise<Response> {
  let target = url;
  for (let hops = 0; hops <= REDIRECTS; hops++) {
    const response = await fetch(target, { headers, signal, redirect: 'manual' });
    const location = response.headers.get('location');
    if (response.status < 300 || response.status >= 400 || !location) return response;
    await response.body?.cancel();
    target = new URL(location, target);
    if (target.origin !== url.origin) {
      throw new InputError(
        `the dashboard redirects to another origin, ${target.origin}, which is not followed. If that is a sign-in page, ${SIGN_IN}`,
      );
    }
  }
  throw new InputError(`the dashboard redirects in a loop. If it wants a sign-in, ${SIGN_IN}`);
}

/** A body is never quoted: a proxy may echo the credentials in it. */
function checkStatus({ status, ok, headers }: Response): void {
  const answer = `the dashboard answered HTTP ${status}`;
  if (status === 401 || status === 403) throw new InputError(`${answer} and wants a valid sign-in: ${SIGN_IN}`);
  if (status === 404) throw new NotFound(`${answer}: there is no Řehoř API at this address`);
  if (status === 429 || status >= 500)
    throw Object.assign(new Transient(answer), { waitMs: Number(headers.get('retry-after')) * 1000 || 0 });
  if (!ok) throw new InputError(answer);
  if (headers.get('content-type')?.includes('html')) {
    throw new InputError(`the dashboard answered with an HTML page and no data. If that is a sign-in page, ${SIGN_IN}`);
  }
}

async function getOnce(url: URL, headers: Headers, silenceMs: number): Promise<Buffer> {
  const controller = new AbortController();
  const started = Date.now();
  const timer = setTimeout(() => controller.abort(), silenceMs);
  try {
    const response = await request(url, headers, controller.signal);
    checkStatus(response);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      timer.refresh();
      if (Date.now() - started > LIMITS.answerMs)
        throw new InputError(`the dashboard timed out: one answer took over ${LIMITS.answerMs / MINUTE} minutes`);
      size += chunk.length;
      if (size > LIMITS.responseBytes)
        throw new InputError(`the answer is over the limit of ${megabytes(LIMITS.responseBytes)}`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (controller.signal.aborted) throw new InputError(`the dashboard timed out: no answer for ${silenceMs / 1000} s`);
    throw new Transient(
      `the dashboard could not be reached (${errorCode((error as Error).cause) ?? 'the request failed'})`,
    );
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

/** The body of a GET, tried again where the failure may pass. Throws InputError. */
export async function get(url: URL, headers: Headers, silenceMs = LIMITS.silenceMs): Promise<Buffer> {
  for (let tries = 1; ; tries++) {
    try {
      return await getOnce(url, headers, silenceMs);
    } catch (error) {
      if (!(error instanceof Transient)) throw error;
      if (tries === TRIES) throw new InputError(`${error.message}, ${TRIES} times running`);
      await sleep(Math.min(Math.max(error.waitMs, FIRST_WAIT_MS * tries), LONGEST_WAIT_MS));
    }
  }
}
