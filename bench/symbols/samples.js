const LANGUAGES = {
  py: (name, methods) =>
    `class ${name}:\n    """A ledger."""\n${methods(
      (method) => `
    def ${method}(self, items, limit=10):
        """Adds up the items below the limit."""
        total = 0
        for item in items:
            if item.price < limit and not item.hidden:
                total += item.price * item.count
            else:
                self.skipped.append(item.name)
        return round(total, 2)\n`,
    )}`,
  ts: (name, methods) =>
    `/** A ledger. */\nexport class ${name} {${methods(
      (method) => `
  /** Adds up the items below the limit. */
  ${method}(items: Item[], limit = 10): number {
    let total = 0;
    for (const item of items) {
      if (item.price < limit && !item.hidden) total += item.price * item.count;
      else this.skipped.push(item.name);
    }
    return Math.round(total);
  }\n`,
    )}}\n`,
  go: (name, methods) =>
    `package shop\n\ntype ${name} struct{ skipped []string }\n${methods(
      (method) => `
// Adds up the items below the limit.
func (l *${name}) ${method}(items []Item, limit int) (total int) {
	for _, item := range items {
		if item.Price < limit && !item.Hidden {
			total += item.Price * item.Count
		}
	}
	return total
}\n`,
    )}`,
};

export const EXTENSIONS = Object.keys(LANGUAGES);

/** A class of 15 methods in about 150 lines. Each number gives another text. */
export function sample(extension, number) {
  const methods = (write) => Array.from({ length: 15 }, (_, index) => write(`total${index}`)).join('');
  return { path: `ledger.${extension}`, text: LANGUAGES[extension](`Ledger${number}`, methods) };
}
