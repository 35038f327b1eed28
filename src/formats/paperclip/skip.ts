import type { Emit } from '../emit.ts';

/** A wake or a tick that Paperclip turned down, and why. */
export function emitSkip(reason: string | undefined, emit: Emit): void {
  const text = `skipped: ${reason ?? 'no reason given'}`;
  emit({ kind: 'queued', blockedBy: reason, text });
  emit({ kind: 'decision', decision: 'skip', reason, text });
  emit({ kind: 'recorded', status: 'skipped', text });
}
