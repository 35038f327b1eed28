import { type Detector, masking, matchAt, onMatch, rangeOf } from '../detector.ts';
import type { HostTest } from './public-hosts.ts';

const IPV4 = /\d(?:\.\d{1,3}){3}(?![\w]|\.\d)(?<=(?<![\w.])(?<address>\d{1,3}(?:\.\d{1,3}){3}))/y;
const PRIVATE = /^(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.)/;
/** Masks, well-known resolvers, link-local addresses and whole private blocks are the same everywhere. */
const UNIVERSAL = /^(?:0\.|255\.|169\.254\.|(\d)\.\1\.\1\.\1$|8\.8\.4\.4$|(?:10\.0|172\.16|192\.168)\.0\.0$)/;
const VERSION_BEFORE = /(?<=(?:version|ver\.?|release|build|section)["']?[ :=(]{1,3}["']?|[=~>]=|[A-Za-z][/-])/iy;
const IPV6 =
  /(?:(?<![\w:])fd[0-9a-f]{2}|(?<=(?<![\w:])(?<head>2[0-9a-f]{2}|fc0|fe8))\d)(?::[0-9a-f]{0,4}){2,7}(?<!:)(?![\w:])/iy;

export const ipDetectors = (isPublic: HostTest): Detector[] => [
  onMatch(['0.0'], IPV4, (match, text) => {
    const address = match.groups?.address as string;
    const end = match.index + match[0].length;
    const start = end - address.length;
    const octets = address.split('.');
    if (octets.some((octet) => Number(octet) > 255 || /^0\d/.test(octet))) return undefined;
    if (isPublic(address) || UNIVERSAL.test(address)) return undefined;
    const hasPort = /^:\d/.test(text.slice(end, end + 2));
    const couldBeVersion = !PRIVATE.test(address) && octets.filter((octet) => octet.length > 1).length < 2;
    if (!hasPort && (couldBeVersion || matchAt(VERSION_BEFORE, text, start))) return undefined;
    return rangeOf('ip', start, address);
  }),
  masking('ip', ['fd', '0:'], IPV6, (address) => address.includes('::') || address.split(':').length === 8),
];
