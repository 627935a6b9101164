import type { SpecLayout, SpecPlace } from './layout.ts';

/** A spec, known by its paths alone. */
export interface ListedSpec extends SpecPlace {
  layout: SpecLayout;
  /** The files that hold its criteria and tasks. */
  paths: string[];
}

export function placeAmong(layouts: readonly SpecLayout[], path: string): Omit<ListedSpec, 'paths'> | undefined {
  for (const layout of layouts) {
    const place = layout.placeOf(path);
    if (place) return { ...place, layout };
  }
  return undefined;
}

export function listSpecs(layouts: readonly SpecLayout[], paths: readonly string[]): ListedSpec[] {
  const specs = new Map<string, ListedSpec>();
  for (const path of paths) {
    const place = placeAmong(layouts, path);
    if (!place || place.layout.isRead?.(path) === false) continue;
    const spec = specs.get(place.root) ?? { ...place, paths: [] };
    specs.set(place.root, spec);
    spec.paths.push(path);
  }
  return [...specs.values()];
}

export function holdsPath({ root }: SpecPlace, path: string): boolean {
  return path === root || path.startsWith(`${root}/`);
}
