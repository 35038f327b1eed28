import { InputError } from '../util/errors.ts';

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is too large for this system',
  EIO: 'the device reported an error',
  EISDIR: 'it is a folder',
  ELOOP: 'its symbolic links form a loop',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'no such file or folder',
  ENOSPC: 'no space left on the disk',
  ENOTDIR: 'no such file or folder',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
};

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** The cause of a refusal by the system or by us, in plain words. Any other error is a bug, and is thrown on. */
export function describeError(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!code || !syscall) throw error;
  return CAUSES[code] ?? `the system refused with ${code}`;
}
