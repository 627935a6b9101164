import { InputError, ServiceError } from './errors.ts';

export interface Diagnosis {
  check: string;
  status: 'ok' | 'warning' | 'failure';
  /** For a warning or a failure, the cause and then the fix. */
  message: string;
  /** An outside service failed, where otherwise a setting is wrong. */
  outside?: boolean;
}

export type Observation = Omit<Diagnosis, 'check'>;

export const ok = (message: string): Observation => ({ status: 'ok', message });
export const warning = (message: string): Observation => ({ status: 'warning', message });
export const failure = (message: string): Observation => ({ status: 'failure', message });

/** Runs one check. Our errors already name their fix, so one that is thrown is the finding. */
export async function check(
  name: string,
  look: () => Observation | Observation[] | Promise<Observation | Observation[]>,
): Promise<Diagnosis[]> {
  try {
    return [await look()].flat().map((result) => ({ check: name, ...result }));
  } catch (error) {
    if (!(error instanceof InputError || error instanceof ServiceError)) throw error;
    return [{ check: name, ...failure(error.message), outside: error instanceof ServiceError }];
  }
}

export const passed = (findings: readonly Diagnosis[]): boolean => findings.every(({ status }) => status !== 'failure');

/** A wrong setting comes first, since it may be why a service fails. */
export function exitStatusOf(findings: readonly Diagnosis[]): number {
  if (passed(findings)) return 0;
  return passed(findings.filter(({ outside }) => !outside)) ? 3 : 2;
}
