import { combineDetectors } from './cues.ts';
import type { Finder, Range, RedactionOptions } from './detector.ts';
import { blobDetectors } from './detectors/blobs.ts';
import { commandDetectors } from './detectors/commands.ts';
import { configFileDetectors } from './detectors/config-files.ts';
import { cookieDetectors } from './detectors/cookies.ts';
import { customFinders } from './detectors/custom.ts';
import { formDetectors } from './detectors/forms.ts';
import { hostDetectors } from './detectors/hosts.ts';
import { ipDetectors } from './detectors/ips.ts';
import { labelDetector } from './detectors/labels.ts';
import { nearbyDetectors } from './detectors/nearby.ts';
import { peopleDetectors } from './detectors/people.ts';
import { phraseDetectors } from './detectors/phrases.ts';
import { privateKeyDetectors } from './detectors/private-keys.ts';
import { publicHostTest } from './detectors/public-hosts.ts';
import { tableDetectors } from './detectors/tables.ts';
import { urlDetector } from './detectors/urls.ts';
import { vendorDetectors } from './detectors/vendors.ts';
import { encodedStretches } from './encodings.ts';
import { findUnescaped } from './escapes.ts';
import { outsidePlaceholders } from './placeholders.ts';

const DEEPEST_ENCODING = 3;
const detectorSets = new Map<string, Finder>();

/** Built on first use, and once for each list of public hosts. */
function detectorsFor({ publicHosts = [] }: RedactionOptions): Finder {
  const isPublic = publicHostTest(publicHosts);
  const set =
    detectorSets.get(publicHosts.join()) ??
    combineDetectors([
      ...vendorDetectors(),
      ...privateKeyDetectors,
      labelDetector,
      ...phraseDetectors,
      ...commandDetectors,
      ...configFileDetectors,
      ...formDetectors,
      ...tableDetectors,
      ...nearbyDetectors,
      ...cookieDetectors,
      urlDetector(isPublic),
      ...hostDetectors(isPublic),
      ...ipDetectors(isPublic),
      ...peopleDetectors(isPublic),
      ...blobDetectors,
    ]);
  detectorSets.set(publicHosts.join(), set);
  return set;
}

function findDecoded(text: string, finders: Finder[], depth: number): Range[] {
  return findUnescaped(text, (view) => {
    let found: Range[] = [];
    for (const find of finders) {
      const ranges = find(view);
      if (ranges.length > 0) found = found.concat(ranges);
    }
    for (const { start, end, text: hidden, offsetOf } of depth < DEEPEST_ENCODING ? encodedStretches(view) : []) {
      for (const range of findDecoded(hidden, finders, depth + 1)) {
        const place = offsetOf
          ? { start: start + offsetOf(range.start), end: start + offsetOf(range.end) }
          : { start, end };
        found.push({ ...range, ...place });
      }
    }
    return outsidePlaceholders(view, found);
  });
}

/**
 * Finds all that is private in a text, through its escapes and encodings. `context` is what stands before the text,
 * such as its key in a record: it is read but not masked, so a range that begins there has a negative start.
 */
type RangeFinder = (text: string, context?: string) => Range[];

export function createRangeFinder(options: RedactionOptions, ...more: Finder[]): RangeFinder {
  const finders = [detectorsFor(options), ...customFinders(options), ...more];
  return (text, context) => {
    if (!context) return findDecoded(text, finders, 0);
    return findDecoded(context + text, finders, 0)
      .map((range) => ({ ...range, start: range.start - context.length, end: range.end - context.length }))
      .filter(({ end }) => end > 0);
  };
}
