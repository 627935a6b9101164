export type Step = 'scenario' | 'setting' | 'given' | 'when' | 'then' | 'and';

const start = (words: string): RegExp => new RegExp(`^(?:${words})(?![\\p{L}\\p{N}'’-])`, 'iu');
const title = (words: string): RegExp =>
  new RegExp(`^(?:${words})(?:\\s?#?\\d{1,3}(?![\\p{L}\\d])|\\s?[:：]|\\s[-–—]\\s)`, 'iu');

const WHEN = 'when|wenn|quand|lorsque|cuando|quando|als|wanneer|jeżeli|kiedy|gdy|när|когда|если|もし|当|만약';
const THEN = 'then|dann|alors|entonces|então|entao|allora|dan|wtedy|så|тогда|то|ならば|那么|그러면';

const STEPS: [Step, RegExp][] = [
  [
    'scenario',
    title(
      'scenario(?: outline| template)?|szenario|scénario|escenario|cen[aá]rio|scenariusz|сценарий|シナリオ|场景|시나리오',
    ),
  ],
  ['setting', title('feature|background|rule|funktionalität|grundlage|fonctionnalité|característica|funcionalidade')],
  [
    'given',
    start(
      'given|angenommen|gegeben|[ée]tant donnée?s?|soit|dad[oa]s?|dat[oa]|gegeven|zakładając|mając|givet|дано|допустим|前提|假如|假设',
    ),
  ],
  ['when', start(WHEN)],
  ['then', start(THEN)],
  ['and', start('and|but|examples|und|aber|et|mais|y|pero|e|mas|ma|en|maar|oraz|ale|och|и|но|かつ|而且|并且|그리고')],
];
const ACTION = new RegExp(`[\\s,](?:given|${WHEN})[\\s,]`, 'iu');
const OUTCOME = new RegExp(`[\\s,](?:${THEN})[\\s,]`, 'iu');

// Some templates label a scenario's parts, in place of Given, When and Then.
const CONTEXT =
  'context[oe]?|contesto|kontext|situa(?:tion|ción|ção)|pr[eé]-?condi\\p{L}+|vorbedingung(?:en)?|ausgangslage|контекст';
const EVENT = 'event[o]?|[eé]v[eé]nement|ereignis|a[ck]tion|acción|ação|azione|trigger|auslöser|событие|действие';
const RESULT =
  '(?:expected |erwartetes )?(?:r[eé]sult(?:ado|at)?s?|risultato|outcome|ergebnis|результат)(?: esperado| attendu| atteso)?';
const STEP_LABEL = new RegExp(`^(?:${CONTEXT}|${EVENT}|${RESULT})\\s?(?:[:：]|$)`, 'iu');
const LABELLED_STEPS = [`${CONTEXT}|${EVENT}`, RESULT].map((words) => new RegExp(`\\s(?:${words})\\s?[:：]`, 'iu'));

export const isStepLabel = (text: string): boolean => STEP_LABEL.test(text);

export function stepOf(text: string): Step | undefined {
  return STEPS.find(([, pattern]) => pattern.test(text))?.[0];
}

/** Bug reports say "Scenario 1" and "When I … and then …" too, so it takes the whole form to be sure. */
export function isWholeScenario(text: string): boolean {
  const opening = stepOf(text);
  if (opening === 'scenario' && LABELLED_STEPS.every((label) => label.test(text))) return true;
  const steps = opening === 'scenario' || opening === 'given' ? ACTION.test(text) : /^WHEN .* THEN /.test(text);
  return steps && hasOutcome(text.replace(/\band then\b/gi, ''));
}

/** A "then" inside a line, as in "Given a, when b, then c". */
export function hasOutcome(text: string): boolean {
  return OUTCOME.test(text);
}
