import { ReportError } from './format.ts';
import { inMegabytes, REPORT_LIMITS } from './limits.ts';

/** Hands over each line that is not blank, trimmed. Node's readline would hold a line of any length. */
export async function forEachLine(
  text: AsyncIterable<string>,
  take: (line: string, number: number) => void,
): Promise<void> {
  let [open, number] = ['', 0];
  const end = (line: string) => {
    const trimmed = line.trim();
    number++;
    if (trimmed) take(trimmed, number);
  };
  for await (const chunk of text) {
    const lines = chunk.split(/\r\n?|\n/);
    lines[0] = open + lines[0];
    open = lines.pop() ?? '';
    if (open.length > REPORT_LIMITS.token)
      throw new ReportError(`has a line of over ${inMegabytes(REPORT_LIMITS.token)}`);
    for (const line of lines) end(line);
  }
  end(open);
}

export const damagedAt = (line: number): ReportError => new ReportError(`is damaged at line ${line}`);
