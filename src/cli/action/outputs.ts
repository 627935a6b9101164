import { appendFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { VerificationRecord } from '../../domain/record.ts';
import { type Variables, variable } from '../config/environment.ts';

/** Hands the result to the job's later steps. They may upload it, so `record` must be the redacted one. */
export function writeOutputs(env: Variables, record: VerificationRecord): void {
  const outputs = variable(env, 'GITHUB_OUTPUT');
  if (!outputs) return;
  const json = join(mkdtempSync(join(variable(env, 'RUNNER_TEMP') ?? tmpdir(), 'pr-agent-')), 'result.json');
  writeFileSync(json, JSON.stringify(record, null, 2));
  const { outcome, compliance_score: score } = record.verification_result;
  appendFileSync(outputs, `outcome=${outcome ?? ''}\nscore=${score ?? ''}\njson=${json}\n`);
}
