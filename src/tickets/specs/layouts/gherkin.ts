import type { FeatureChild, GherkinDocument, Scenario } from '@cucumber/messages';
import { InputError, messageOf } from '../../../domain/errors.ts';
import { oneLine } from '../../formats/lines.ts';
import { checkSize } from '../../limits.ts';
import { mainText } from '../chapters.ts';
import type { SpecCriterion, SpecLayout } from '../layout.ts';

async function parse(text: string): Promise<GherkinDocument> {
  checkSize(text);
  const { AstBuilder, GherkinClassicTokenMatcher, Parser } = await import('@cucumber/gherkin');
  try {
    return new Parser(new AstBuilder(() => ''), new GherkinClassicTokenMatcher()).parse(text);
  } catch (error) {
    const line = /\((\d+):\d+\)/.exec(messageOf(error))?.[1] ?? 1;
    throw new InputError(`Line ${line} is not valid Gherkin. Correct it, so that Cucumber can run the file.`);
  }
}

function scenariosOf({ scenario, rule }: FeatureChild): Scenario[] {
  return scenario ? [scenario] : (rule?.children.flatMap(scenariosOf) ?? []);
}

function criterionOf({ name, steps }: Scenario): SpecCriterion {
  const story = steps.map(({ keyword, text }) => keyword + text).join(' ');
  const scripted = steps.some(({ text, docString }) => docString !== undefined || /["`]/.test(text));
  return {
    sample: scripted ? 'script' : undefined,
    text: oneLine([name, story].filter(Boolean).join(': ')),
    code: [],
    ref: oneLine(name) || undefined,
  };
}

/** Gherkin: each scenario or outline of a `.feature` file. */
export const gherkin: SpecLayout = {
  placeOf: (path) => (/\.feature$/i.test(path) ? { root: path, name: path } : undefined),
  recognises: ({ path }) => /\.feature$/i.test(path),
  async read(files) {
    const { feature } = await parse(mainText(files));
    const criteria = feature?.children.flatMap(scenariosOf).map(criterionOf) ?? [];
    return { title: oneLine(feature?.name ?? ''), criteria, tasks: [] };
  },
  // A feature file outlives its ticket.
  earlierCriteriaIn: (path) => path,
  isTest: true,
};
