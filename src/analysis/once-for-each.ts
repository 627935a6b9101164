/** Works something out once for a file, a change or the like, however many criteria, checks and rounds ask for it. */
export function onceForEach<Subject extends object, T>(find: (subject: Subject) => T): (subject: Subject) => T {
  const found = new WeakMap<Subject, T>();
  return (subject) => {
    if (!found.has(subject)) found.set(subject, find(subject));
    return found.get(subject) as T;
  };
}
