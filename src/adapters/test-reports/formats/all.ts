import type { ReportFormat } from '../format.ts';
import { cobertura } from './cobertura.ts';
import { coveragePy } from './coverage-py.ts';
import { goProfile } from './go-profile.ts';
import { goTest } from './go-test.ts';
import { jacoco } from './jacoco.ts';
import { junit } from './junit.ts';
import { lcov } from './lcov.ts';
import { trx } from './trx.ts';

export const REPORT_FORMATS: readonly ReportFormat[] = [
  junit,
  trx,
  goTest,
  lcov,
  cobertura,
  jacoco,
  goProfile,
  coveragePy,
];
