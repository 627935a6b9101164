import { type Line, textOf } from '../formats/lines.ts';
import { isStepLabel, stepOf } from './gherkin.ts';
import { takeMarkers } from './markers.ts';
import { topicOf } from './topics.ts';

/** Inside a scenario, "Context:" and "Result:" start steps and not sections. Each joins its text on one line. */
export function withLabelledSteps(lines: readonly Line[]): Line[] {
  const found: Line[] = [];
  let inScenario = false;
  let label = '';
  for (const line of lines) {
    const spans = line.kind === 'text' ? takeMarkers(line).spans : line.kind === 'heading' ? line.spans : [];
    const text = textOf(spans);
    if (text && (label || (inScenario && isStepLabel(text)))) {
      const alone: boolean = !label && !/[:：]./.test(text);
      if (!alone) found.push({ kind: 'text', spans: [{ text: label }, ...spans], indent: 0, joined: true, step: true });
      label = alone ? `${text.replace(/[:：]$/, '')}: ` : '';
      continue;
    }
    inScenario = stepOf(text) === 'scenario' || (inScenario && line.kind === 'text' && !topicOf(text));
    found.push(line);
  }
  return found;
}
