import type { Codebase } from './codebase.ts';

/** Works something out once for a change, however many criteria and checks ask for it. */
export function oncePerChange<T>(find: (code: Codebase) => T): (code: Codebase) => T {
  const found = new WeakMap<Codebase, T>();
  return (code) => {
    if (!found.has(code)) found.set(code, find(code));
    return found.get(code) as T;
  };
}
