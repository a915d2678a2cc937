import { withShownAddresses } from './shown-address';

/** A failure whose message is written for the user: it names the file or package, and the cause. */
export class TareError extends Error {
  override readonly name = 'TareError';

  constructor(message: string, options?: ErrorOptions) {
    super(withShownAddresses(message), options);
  }
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
  ENOTDIR: 'a part of the path is not a folder',
  EFBIG: 'the file is larger than the system allows',
  EEXIST: 'a file is in the way',
  EMFILE: 'too many files are open',
};

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** The cause of any thrown value, in plain words. */
export function causeOf(error: unknown): string {
  return (
    SYSTEM_CAUSES[codeOf(error) ?? ''] ?? withShownAddresses(error instanceof Error ? error.message : String(error))
  );
}

/** Runs `work`, and puts the name of what it was about in front of any failure. */
export async function naming<T>(subject: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new TareError(`${subject}: ${causeOf(error)}`, { cause: error });
  }
}

/** The registry answered, and has no such package, version or file. */
export class NotPublished extends TareError {}
