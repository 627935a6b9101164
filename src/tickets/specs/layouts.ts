import type { SpecLayout } from './layout.ts';
import { backlog } from './layouts/backlog.ts';
import { bmad } from './layouts/bmad.ts';
import { gherkin } from './layouts/gherkin.ts';
import { kiro } from './layouts/kiro.ts';
import { openSpec } from './layouts/open-spec.ts';
import { specKit } from './layouts/spec-kit.ts';

/** Every layout that needs no setting. The first that fits a path or a text reads it. */
export const LAYOUTS: readonly SpecLayout[] = [gherkin, backlog, bmad, openSpec, kiro, specKit];
