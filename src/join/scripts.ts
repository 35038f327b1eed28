import type { Script } from '../preflight/model.ts';

/**
 * Puts the names and statuses that one record states on the scripts that another inferred from their text.
 * They pair by name, else by kind, else by order. The payload keeps its items and its text.
 */
export function mergeScripts(first: Script[], second: Script[]): Script[] {
  if (first.length === 0 || second.length === 0) return first.length > 0 ? first : second;
  const areStated = (scripts: Script[]): boolean => scripts.every(({ inferred }) => !inferred);
  if (!areStated(first) && !areStated(second)) return first;
  const [stated, read] = areStated(second) ? [second, first] : [first, second];
  const unpaired = new Set(read);
  function take(matches: (script: Script) => boolean): Script | undefined {
    const script = [...unpaired].find(matches);
    if (script) unpaired.delete(script);
    return script;
  }
  const twins = stated
    .map(({ name }) => take((script) => script.name === name))
    .map((twin, index) => twin ?? take(({ kind, inferred }) => inferred && kind === stated[index]?.kind));
  // A file's name need not tell its kind.
  const pairsInOrder = twins.filter((twin) => !twin).length === unpaired.size;
  const merged = stated.map((script, index) => {
    const twin = twins[index] ?? take(({ inferred }) => pairsInOrder && inferred);
    return twin ? { ...twin, name: script.name, status: script.status, inferred: false } : script;
  });
  // What is left was free text taken for one more script, unless the log began after it ran.
  return [...merged, ...[...unpaired].filter(({ kind, inferred }) => kind !== 'custom' || !inferred)];
}
