// Seeded TypeScript and Python modules: imports, a class and its documented methods, in a shop's vocabulary.

const NOUNS =
  `account address amount balance basket batch branch budget buyer carrier catalog channel charge claim client
  contract credit currency customer deposit discount dispatch entry estimate event fee freight invoice item ledger limit
  manifest margin member merchant notice offer order package parcel partner payment period plan policy price product quota
  quote rate receipt refund region report request reserve route schedule seller session shipment stock store supplier
  tariff tax tenant total transfer unit vendor wallet warehouse weight zone`.split(/\s+/);
const VERBS =
  `adjust approve archive assign build cancel close collect compute create export fetch find format import load
  merge normalise open parse publish reconcile release render resolve review select settle split store sync update`.split(
    /\s+/,
  );

const capital = (word) => word[0].toUpperCase() + word.slice(1);

const LANGUAGES = {
  ts: {
    name: ([first, ...rest]) => first + rest.map(capital).join(''),
    import: (type, file) => `import { ${type} } from '../${file}.ts';`,
    class: (name, about, methods) => `/** ${about} */\nexport class ${name} {\n${methods.join('\n')}}\n`,
    method: ({ name, about, a, b, type }, body) =>
      `  /** ${about} */\n  async ${name}(${a}: ${type}, ${b}: number): Promise<${type}> {\n${body}\n    return ${a};\n  }\n`,
    indent: '    ',
    statements: [
      ({ a, b, c, call }) => `const ${c} = await this.${call}(${a}.id, { ${b} });`,
      ({ a, c, n, about }) => `if (${a}.${c} > ${n}) {\n  throw new RangeError('${about}');\n}`,
      ({ a, b, c, d }) => `for (const ${c} of ${a}.${d}) {\n  if (!${c}.active) continue;\n  ${b} += ${c}.count;\n}`,
      ({ a, c, d, n }) => `${a}.${c} = ${a}.${d}\n  .filter((each) => each.${c} < ${n})\n  .map(({ id }) => id);`,
      ({ a, b, c, about }) => `// ${about}\n${a}.${c} = Math.max(${b}, ${a}.${c} ?? 0);`,
      ({ a, call, about }) =>
        `try {\n  await this.${call}(${a});\n} catch (error) {\n  this.log.warn({ error }, '${about}');\n}`,
    ],
  },
  py: {
    name: (words) => words.join('_'),
    import: (type, file) => `from shop.${file} import ${type}`,
    class: (name, about, methods) => `\nclass ${name}:\n    """${about}"""\n\n${methods.join('\n')}`,
    method: ({ name, about, a, b, type }, body) =>
      `    def ${name}(self, ${a}: ${type}, ${b}: int) -> ${type}:\n        """${about}"""\n${body}\n        return ${a}\n`,
    indent: '        ',
    statements: [
      ({ a, b, c, call }) => `${c} = self.${call}(${a}.id, ${b}=${b})`,
      ({ a, c, n, about }) => `if ${a}.${c} > ${n}:\n    raise ValueError("${about}")`,
      ({ a, b, c, d }) => `for ${c} in ${a}.${d}:\n    if not ${c}.active:\n        continue\n    ${b} += ${c}.count`,
      ({ a, c, d, n }) => `${a}.${c} = [\n    each.id for each in ${a}.${d} if each.${c} < ${n}\n]`,
      ({ a, b, c, about }) => `# ${about}\n${a}.${c} = max(${b}, ${a}.${c} or 0)`,
      ({ a, call, about }) =>
        `try:\n    self.${call}(${a})\nexcept LookupError as error:\n    self.log.warning("${about}", exc_info=error)`,
    ],
  },
};

const STATEMENTS = 4;

/** With 16 methods a module has about 300 lines. Even numbers are TypeScript, odd ones Python. */
export class Module {
  constructor(number, methods = 16) {
    const extension = number % 2 ? 'py' : 'ts';
    this.seed = Math.imul(number + 1, 0x9e3779b1);
    this.language = LANGUAGES[extension];
    const subject = this.#pick(NOUNS);
    this.path = `src/${NOUNS[(number >> 4) % NOUNS.length]}/${subject}${number}.${extension}`;
    this.name = `${capital(subject)}Service${number}`;
    this.about = this.#sentence();
    this.imports = Array.from({ length: 5 }, () => this.language.import(this.#type(), this.#pick(NOUNS)));
    this.methods = Array.from({ length: methods }, () => this.#method());
  }

  get text() {
    const methods = this.methods.map(({ head, body }) => this.language.method(head, body.join('\n')));
    return `${this.imports.join('\n')}\n\n${this.language.class(this.name, this.about, methods)}`;
  }

  /** Rewrites a statement in each of two methods, and adds a method. */
  edit() {
    for (const { head, body } of [this.#pick(this.methods), this.#pick(this.methods)])
      body[this.#below(STATEMENTS)] = this.#statement(head);
    this.methods.splice(this.#below(this.methods.length), 0, this.#method());
    return this;
  }

  #below(limit) {
    this.seed = (Math.imul(this.seed, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.seed / 2 ** 32) * limit);
  }

  #pick = (list) => list[this.#below(list.length)];
  #type = () => capital(this.#pick(NOUNS)) + capital(this.#pick(NOUNS));
  #name = (first = NOUNS) => this.language.name([this.#pick(first), this.#pick(NOUNS)]);
  #sentence = () => `${capital(this.#pick(VERBS))} the ${this.#pick(NOUNS)} of each ${this.#pick(NOUNS)}.`;

  #statement({ a, b }) {
    const words = { a, b, c: this.#name(), d: this.#name(), call: this.#name(VERBS), n: this.#below(1000) };
    const text = this.#pick(this.language.statements)({ ...words, about: this.#sentence() });
    return text.replace(/^/gm, this.language.indent);
  }

  #method() {
    const [a, b] = [this.#pick(NOUNS), this.#name()];
    const head = { name: this.#name(VERBS), about: this.#sentence(), a, b, type: this.#type() };
    return { head, body: Array.from({ length: STATEMENTS }, () => this.#statement(head)) };
  }
}

let made = 0;

/** No two modules of a run are alike, so no cache has seen them. */
export const newModules = (count, methods) => Array.from({ length: count }, () => new Module(made++, methods));

export const filesOf = (modules) => Object.fromEntries(modules.map(({ path, text }) => [path, text]));

export const edited = (modules) => filesOf(modules.map((module) => module.edit()));
