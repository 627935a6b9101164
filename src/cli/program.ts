import { Command, InvalidArgumentError, Option } from 'commander';
import { VERSION } from '../domain/version.ts';

// Each command is loaded only when it runs, since loading is most of a short command's time.

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function between(least: number, most: number, whole = true): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (text.trim() && value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Use a number from ${least} to ${most}.`);
  };
}

const json = (): Option => new Option('--json', 'print one JSON object and nothing else');
const force = (): Option => new Option('--force', 'ignore a stored result');
const ticket = (): Option => new Option('--ticket <key>', 'a key such as SHOP-142, AB#123 or OWNER/REPO#N');
const pr = (): Option => new Option('--pr <owner/repo#n>', 'a pull request').conflicts('ticket');
const ticketFile = (): Option =>
  new Option('--ticket-file <file>', 'a ticket as Markdown, text or JSON').conflicts('ticket');
const failOn = (): Option =>
  new Option('--fail-on <outcome>', 'exit with 1 on gaps, or on anything short of delivered').choices([
    'gaps',
    'review',
  ]);
const format = (...formats: string[]): Option =>
  new Option('--format <format>', 'how to print the report').choices(formats).conflicts('json');
const audience = (): Option =>
  new Option('--audience <readers>', 'who may read the report, and so which tickets it may quote').choices([
    'public',
    'private',
  ]);

function addVerdicts(program: Command): void {
  program
    .command('verify')
    .description("hold a pull request, or a local change, against its ticket's criteria")
    .addOption(pr().conflicts(['ticketFile', 'repo', 'base', 'head', 'exclude']))
    .addOption(ticket())
    .addOption(ticketFile())
    .option('--repo <dir>', 'a work tree or a bare repository (default: .)')
    .option('--base <ref>', 'where the change starts from (default: the default branch)')
    .option('--head <ref>', 'where it ends (default: HEAD)')
    .addOption(
      new Option('--uncommitted', 'count the work tree too, with its untracked files').conflicts(['head', 'pr']),
    )
    .option('--exclude <glob>', 'files that are no evidence; may be repeated', collect)
    .option(
      '--test-report <glob>',
      'test reports of the head: JUnit XML, TRX or go test -json; may be repeated',
      collect,
    )
    .option('--coverage <glob>', 'its coverage: LCOV, Cobertura, JaCoCo, Go or coverage.py; may be repeated', collect)
    .addOption(failOn())
    .option('--fail-under <score>', 'exit with 1 under this score, or with none', between(0, 100, false))
    .addOption(force())
    .option('--publish', 'with --pr, write the check and the comments')
    .addOption(
      new Option('--show-prompts', 'print what a model judge would be sent, and send nothing').conflicts('publish'),
    )
    .addOption(format('text', 'markdown', 'json'))
    .addOption(json())
    .action(async (options) => (await import('./commands/verify.ts')).verify(options));
  program
    .command('analyze')
    .description('grade a ticket, and say how to repair its criteria')
    .addOption(ticket())
    .addOption(ticketFile())
    .addOption(force())
    .option('--publish', "write the ticket's Jira comment")
    .addOption(json())
    .action(async (options) => (await import('./commands/analyze.ts')).analyze(options));
  program
    .command('audit <owner/repo>')
    .description('try enforce mode on merged pull requests, without writing anything')
    .option('--last <n>', 'how many of the latest', between(1, 1000), 100)
    .option('--repo <dir>', "read the merges from this clone's history")
    .addOption(format('text', 'html', 'json'))
    .addOption(audience())
    .addOption(json())
    .action(async (name, options) => (await import('./commands/audit.ts')).audit(name, options));
  program
    .command('trace')
    .description('hold every ticket of a release against its commits, without writing anything')
    .addOption(new Option('--from <ref>', 'the release before, such as a tag').conflicts('ticket'))
    .option('--to <ref>', 'the commit to judge', 'HEAD')
    .option('--ticket <keys...>', 'these tickets and their children, in place of a range')
    .option('--repo <dir>', 'a work tree or a bare repository', '.')
    .option('--test-report <glob>', 'test reports of that commit; may be repeated', collect)
    .option('--coverage <glob>', 'its coverage; may be repeated', collect)
    .addOption(failOn())
    .addOption(format('text', 'markdown', 'html', 'csv', 'json'))
    .addOption(audience())
    .addOption(json())
    .action(async (options) => (await import('./commands/trace.ts')).trace(options));
}

function addSymbols(program: Command): void {
  program
    .command('symbols [files...]')
    .description("print files' symbol trees, or the symbols that changed")
    .option('--repo <dir>', 'a work tree or a bare repository', '.')
    .option('--ref <ref>', 'read the files at this commit')
    .option('--no-cache', 'ask the language server even for a known file')
    .addOption(
      new Option('--changed', 'list changed symbols; by default, the uncommitted ones').conflicts(['ref', 'cache']),
    )
    .option(
      '--base <ref>',
      'with --changed: where the change starts (default: HEAD, or with --head the default branch)',
    )
    .option('--head <ref>', 'with --changed: where it ends (default: the work tree)')
    .option('--exclude <glob>', 'with --changed: files to leave out; may be repeated', collect)
    .addOption(json())
    .action(async (files: string[], options, command: Command) => {
      if (options.changed) {
        if (files.length > 0) command.error('error: --changed takes no files. Leave files out with --exclude.');
        return (await import('./commands/changed-symbols.ts')).changedSymbols(options);
      }
      if (options.base || options.head || options.exclude)
        command.error('error: --base, --head and --exclude need --changed');
      if (files.length === 0) command.error("error: missing required argument 'files'");
      return (await import('./commands/symbols.ts')).symbols(files, options);
    });
  program
    .command('mcp')
    .description('serve symbols and verdicts to coding agents')
    .option('--repo <dir>', 'a repository to serve; may be repeated (default: .)', collect)
    .option('--http <port>', 'serve Streamable HTTP in place of stdio', between(0, 65_535))
    .option('--host <host>', 'where HTTP listens; anywhere but loopback needs PR_AGENT_MCP_TOKEN')
    .action(async (options) => (await import('./commands/mcp.ts')).mcp(options));
}

function addService(program: Command): void {
  program
    .command('serve')
    .description('take webhooks and work the queue')
    .action(async () => (await import('./commands/serve.ts')).serve());
  program
    .command('worker')
    .description('work the queue beside a server; needs REDIS_URL')
    .option('--port <port>', 'answer /healthz, /readyz and /metrics here', between(0, 65_535))
    .action(async (options) => (await import('./commands/worker.ts')).worker(options));
  program
    .command('action')
    .description("check the pull request of a GitHub Actions event, with the workflow's token")
    .action(async () => (await import('./commands/action.ts')).action());
  program
    .command('doctor')
    .description('check the settings, GitHub, Jira, storage, git and the language servers')
    .addOption(json())
    .action(async (options) => (await import('./commands/doctor.ts')).doctor(options));
  const state = program.command('state').description('look at or clear stored results');
  const stateCommand = (name: 'show' | 'clear' | 'stats', description: string, ...options: Option[]): void => {
    const command = state.command(name).description(description);
    for (const option of [...options, json()]) command.addOption(option);
    command.action(async (given) => (await import('./commands/state.ts'))[name](given));
  };
  stateCommand('show', 'print a stored result', ticket(), pr());
  stateCommand(
    'clear',
    'remove stored results',
    ticket(),
    pr(),
    new Option('--all', 'every result').conflicts(['ticket', 'pr']),
  );
  stateCommand('stats', 'print entries, hit rate, writes, queue depth and overrulings');
}

const WITH_MODEL = ['verify', 'analyze', 'audit', 'trace', 'mcp', 'serve', 'worker', 'doctor'];

/** The flag stands for its variable, so that every command finds the model in one place. */
function addModelOption(program: Command): void {
  for (const command of program.commands.filter((each) => WITH_MODEL.includes(each.name()))) {
    command.option('--model <provider/name>', 'the model judge, to which code is sent').on('option:model', (choice) => {
      process.env.PR_AGENT_MODEL = choice;
    });
  }
}

export function createProgram(): Command {
  const program = new Command('pr-agent')
    .description("Holds pull requests against their tickets' acceptance criteria.")
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  addVerdicts(program);
  addSymbols(program);
  addService(program);
  addModelOption(program);
  return program;
}
