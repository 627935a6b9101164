import { projectOf } from '../../domain/reference.ts';
import { grantedTo } from '../../domain/settings/by-repository.ts';
import type { Linking, PullToLink, TicketSyntax } from '../../domain/tracker.ts';
import { hasProject, howToMap, type ProjectRules } from '../project-access.ts';
import { inBody } from './body.ts';
import { counts, inBranch, inSubject, type Mention } from './mentions.ts';
import { projectKeySyntax } from './project-keys.ts';

const NOT_PROJECTS = new Set(
  `UTF UCS SHA MD CRC AES RSA DES HMAC TLS SSL HTTP IPV OAUTH ISO IEC IEEE RFC ECMA ES PEP JEP JSR KEP KIP BIP EIP ERC ADR
  CVE CWE GHSA RUSTSEC OWASP WCAG FIPS NIST SOC PCI GPL LGPL AGPL BSD MIT MPL CC APACHE CP LATIN WINDOWS WIN BASE INT ARM X86
  JDK JAVA NODE PHP PYTHON NET IOS IE GPT LLAMA COVID UTC GMT EAN GH PR ISSUE ISSUES AC FY Q1 Q2 Q3 Q4 PART STEP PHASE TOP
  WIP RC V1 V2 V3 FIX HOTFIX PATCH RELEASE SPRINT TASK`.split(/\s+/),
);

const looksLikeProject = (name: string): boolean => /^[A-Z][A-Z\d]+$/.test(name) && !NOT_PROJECTS.has(name);

/** The keys that stand where a ticket's would, when no list of projects vouches for them. */
function probableKeys(pull: PullToLink, syntax: TicketSyntax, phrases: readonly string[]): string[] {
  const vocabulary = { syntaxes: [syntax], phrases };
  // In a title, a key leads, ends, stands in brackets or follows a keyword. Elsewhere it may be a part number.
  const placed = ({ key }: Mention): boolean =>
    new RegExp(`(?:^\\W*|[[(]|[,:] |\\b(?:fix|close|resolve)\\w* )${key}\\b|\\b${key}\\W*$`, 'i').test(
      pull.title.slice(0, 1000),
    );
  const found = [
    ...inSubject(pull.title, 'title', vocabulary).filter(placed),
    ...inBranch(pull.branch, vocabulary),
    ...inBody(pull.body, vocabulary, false).filter((one) => one.via === 'url' || one.weight === 'sure'),
  ];
  return [...new Set(found.filter(counts).map((one) => one.key))];
}

/** Linking for a tracker whose keys name their project, such as `SHOP-142`. */
export function projectLinking(
  rules: ProjectRules,
  { address, connected }: { address: RegExp; connected: boolean },
): (pull: PullToLink, phrases: readonly string[]) => Linking {
  const { source, label, noun } = rules;
  return (pull, phrases) => {
    const mapped = grantedTo(pull.repository, rules.grants);
    const others = projectKeySyntax(source, address, (name) => looksLikeProject(name) && !hasProject(mapped, name));
    const unmapped = probableKeys(pull, others, phrases);
    const projects = rules.readsAnyProject && connected ? [...mapped, ...unmapped.map(projectOf)] : mapped;
    return {
      syntax: projectKeySyntax(source, address, (name) => hasProject(projects, name)),
      unmapped,
      howToLink: projects[0] && `put its key, such as \`${projects[0]}-123\`, in the title or the branch name`,
      obstacle(key) {
        if (!connected) return key && `\`${key}\` looks like a ${label} key, but no ${label} is set up for this app.`;
        const fix = howToMap(rules, pull.repository, key ? projectOf(key) : 'KEY');
        if (key) return `\`${key}\` is in a ${label} ${noun} that this repository may not read. ${fix}`;
        return projects.length ? undefined : `This repository may read no ${label} ${noun}. ${fix}`;
      },
    };
  };
}
