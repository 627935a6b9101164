import { parse } from 'yaml';
import { packageFile } from '../../symbols/package-file.ts';
import { readTextFile } from '../config/read-file.ts';

export interface Manifest {
  name: string;
  description: string;
  public: boolean;
  default_permissions: Record<string, string>;
  default_events: string[];
}

/** Our own `app.yml`, wherever the command runs. */
export function readManifest(): Manifest {
  return parse(readTextFile(packageFile('app.yml'), "the app's manifest"));
}
