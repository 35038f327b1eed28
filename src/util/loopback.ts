const LOOPBACK = /^(?:(?:.*\.)?localhost|localhost\.localdomain|127(?:\.\d+){3}|0\.0\.0\.0|\[?::1?\]?)$/;

/** Whether a host's name or address means the machine itself. */
export const isLoopback = (host: string): boolean => LOOPBACK.test(host);
