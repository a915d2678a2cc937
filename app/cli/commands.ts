// The commands that need no window: arguments in, a job of the engine, and an exit code out.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { openEngine } from '../jobs/engine';
import type { ServerOptions } from '../mcp/server';
import { LEVELS } from '../model/insights';
import type {
  DiffFormat,
  DiffOptions,
  Ending,
  LogOptions,
  OutdatedOptions,
  Printing,
  SourceOptions,
  UpgradesOptions,
} from '../model/jobs';
import { ROLE_ORDER } from '../model/roles';
import { withoutLogCommands } from '../model/wording';
import { FORMATS } from '../output/formats';
import { tidyUpAtExit } from '../platform/system/temporary';
import { commandWith } from './repeat';
import { hasColour, page, printNotice, printResult, showProgress } from './terminal';

type Flags<Name extends string> = Partial<Record<Name | 'exitCode', true>>;

async function run(flags: Flags<never>, job: (print: Printing) => Promise<Ending>): Promise<void> {
  const { print } = openEngine({ cwd: process.cwd(), onProgress: showProgress, onNotice: printNotice });
  const { differs, failures, errors } = await job(print);
  [...failures, ...errors].forEach(printNotice);
  process.exitCode = errors.length > 0 ? 2 : Number(failures.length > 0 || (differs && flags.exitCode === true));
}

/** The format whose flag is given. */
function outputFor<Format extends string>(flags: object, formats: Format[], usual: Format, command?: Command) {
  const format = formats.find((each) => each in flags) ?? usual;
  const isForReading = ['text', 'brief', 'stat'].includes(format);
  return {
    format,
    isTerminal: process.stdout.isTTY === true,
    commandWith: command && commandWith(command),
    write: (chunk: string | Uint8Array) =>
      printResult(isForReading && typeof chunk === 'string' ? withoutLogCommands(chunk) : chunk),
  };
}

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

/** Reads a list with commas. Given twice, it adds up. */
const listOf =
  (choices: readonly string[], advice: string) =>
  (list: string, earlier: string[] = []) => {
    const items = list.split(',').map((item) => item.trim());
    if (!items.every((item) => choices.includes(item)))
      throw new InvalidArgumentError(`${advice} ${choices.join(', ')}.`);
    return [...earlier, ...items];
  };

const failOnOption = (...others: string[]) =>
  new Option(
    '--fail-on <gates>',
    `exit with 1 on a finding at this level (${LEVELS.join(', ')}) or above, or on ${others.join(' or ')}; a list with commas`,
  ).argParser(listOf([...LEVELS, ...others], 'Allowed choices are'));

function nonEmpty(text: string): string {
  if (text === '') throw new InvalidArgumentError('It needs a text to look for.');
  return text;
}

const SIDE = 'an archive, a folder, a spec such as npm:NAME@VERSION, or a package URL';
const OFFLINE = ['--offline', 'use the cache alone'] as const;
const ADVISORIES = ['--advisories', 'look advisories up; only the names of public packages are sent to OSV'] as const;
const ADVISORIES_FROM = [
  '--advisories-from <source>',
  "the same, from a folder of OSV files or zips, or a mirror's address",
] as const;
const FILE = ['--file <text>', 'which file of a release: a part of its name, or sdist or wheel'] as const;
const REF = ['--ref <ref>', 'the tag, branch or commit, in place of the one that Tare finds'] as const;

const briefOption = () => new Option('--brief', FORMATS.brief.description).conflicts(['json', 'markdown']);

function addDiff(program: Command): void {
  const formats = Object.keys(FORMATS) as DiffFormat[];
  const command = program
    .command('diff')
    .description('compare two versions and print the result')
    .usage('OLD NEW [options] [-- PATH…]')
    .argument('<OLD>', SIDE)
    .argument('<NEW>', 'the same, or just a version')
    .argument('[PATH...]', 'show only these files, folders or globs; :!PATH leaves one out');
  for (const format of formats)
    command.addOption(
      new Option(`--${format}`, FORMATS[format].description).conflicts(formats.filter((other) => other !== format)),
    );
  command
    .option('--binary', 'put binary files in the patch')
    .option(...OFFLINE)
    .option(...FILE)
    .option('--old-file <text>', 'the same, for OLD alone')
    .option('--new-file <text>', 'the same, for NEW alone')
    .option('--exit-code', 'exit with 1 if the sides differ')
    .option('--project <folder>', 'say which uses of the package in this folder break, and what they can reach')
    .option('--repo <repository>', "a clone or an https address: name the running lines that NEW's commit lacks")
    .option(...REF)
    .option('--release-notes', "read release notes from the package's repository, if it holds none")
    .option(
      '--role <role...>',
      `show only the files with these roles: ${ROLE_ORDER.join(', ')}`,
      listOf(ROLE_ORDER, 'The roles are'),
    )
    .option(...ADVISORIES)
    .option(...ADVISORIES_FROM)
    .addOption(failOnOption('breaking', 'vulnerable'))
    .action((before: string, after: string, paths: string[], flags: DiffOptions & Flags<DiffFormat>) => {
      const output = outputFor(
        flags,
        formats,
        flags.binary ? 'patch' : process.stdout.isTTY ? 'text' : 'stat',
        command,
      );
      const paged = output.format === 'text' && output.isTerminal && { write: page, hasColour: hasColour() };
      return run(flags, (print) => print.diff(before, after, { ...flags, paths }, { ...output, ...paged }));
    });
}

function addUpgrades(program: Command): void {
  program
    .command('upgrades')
    .description('compare every package that differs between two lockfiles, or that a branch changes')
    .usage('OLD_LOCKFILE NEW_LOCKFILE [options]\n       tare upgrades --base REF [options]')
    .argument('[OLD_LOCKFILE]', 'a lockfile of any name, told by its content')
    .argument('[NEW_LOCKFILE]', 'another of the same ecosystem')
    .option('--base <ref>', 'compare the working tree with its merge base with this branch')
    .option('--project <folder>', 'the project, whose uses are checked; with --base, by default the current folder')
    .addOption(briefOption())
    .addOption(new Option('--json', 'the queue as JSON').conflicts('markdown'))
    .option('--markdown', 'the queue as one pull-request comment')
    .option(...OFFLINE)
    .option('--allow-source <address>', 'also ask this registry, for the packages that a lockfile ties to it', repeated)
    .option(...ADVISORIES)
    .option(...ADVISORIES_FROM)
    .addOption(failOnOption('breaking', 'vulnerable', 'unreviewed'))
    .option(
      '--approve <name>',
      'record an approval of NAME or NAME@VERSION in the review file; a glob takes the rows that do not stand out',
      repeated,
    )
    .option('--reject <name>', 'record a rejection', repeated)
    .option('--note <text>', 'the reason for that decision')
    .option('--reviews <file>', "the review file; by default, the project's tare-reviews.toml")
    .action((_before, _after, flags: UpgradesOptions & Flags<'json'>, command: Command) => {
      const { args } = command;
      tidyUpAtExit();
      const lockfiles = args.length > 0 ? (args as [string, string]) : undefined;
      return run(flags, (print) =>
        print.upgrades({ ...flags, lockfiles }, outputFor(flags, ['brief', 'json', 'markdown'], 'text', command)),
      );
    });
}

function addOutdated(program: Command): void {
  program
    .command('outdated')
    .description("say what each newer version of a project's direct dependencies would do to it")
    .usage('[NAME…] [options]')
    .argument('[NAME...]', 'only these dependencies, and those that have to move with them')
    .option('--project <folder>', 'the project; by default the current folder')
    .addOption(briefOption())
    .addOption(new Option('--json', 'the candidates as JSON').conflicts('markdown'))
    .option('--markdown', 'the candidates as Markdown')
    .option(...OFFLINE)
    .option('--allow-source <address>', 'also ask this registry, for the packages that a lockfile ties to it', repeated)
    .option(...ADVISORIES)
    .option(...ADVISORIES_FROM)
    .option(
      '--fail-on <gate>',
      'with vulnerable, exit with 1 if a locked package has an open advisory',
      listOf(['vulnerable'], 'Allowed choices are'),
    )
    .option('--exit-code', 'exit with 1 if a newer version is available')
    .action((names: string[], flags: OutdatedOptions & Flags<'json'>, command: Command) => {
      tidyUpAtExit();
      return run(flags, (print) =>
        print.outdated({ ...flags, names }, outputFor(flags, ['brief', 'json', 'markdown'], 'text', command)),
      );
    });
}

function addLog(program: Command): void {
  program
    .command('log')
    .description('print one row for each release after OLD, up to NEW')
    .usage('OLD NEW [options] [-- PATH…]')
    .argument('<OLD>', 'a published version, such as npm:NAME@VERSION')
    .argument('<NEW>', 'the same, or just a version')
    .argument('[PATH...]', 'only the releases that change these files, folders or globs; :!PATH leaves one out')
    .option('-S <text>', 'only the releases that change how often this text stands in a file', nonEmpty)
    .addOption(briefOption())
    .option('--json', 'the rows as JSON')
    .option('--prereleases', 'include prereleases')
    .option(...ADVISORIES)
    .option(...ADVISORIES_FROM)
    .option(...OFFLINE)
    .option(...FILE)
    .action(
      (
        before: string,
        after: string,
        paths: string[],
        flags: LogOptions & Flags<'json'> & { S?: string },
        command: Command,
      ) =>
        run(flags, (print) =>
          print.log(
            before,
            after,
            { ...flags, paths, text: flags.S },
            outputFor(flags, ['brief', 'json'], 'text', command),
          ),
        ),
    );
}

function addSource(program: Command): void {
  program
    .command('source')
    .description('hold a package against a commit of its repository')
    .usage('SIDE --repo FOLDER_OR_ADDRESS [options]')
    .argument('<SIDE>', SIDE)
    .option('--repo <repository>', 'the folder of a clone, or an https address to fetch the commit from')
    .option(...REF)
    .option('--json', 'every shipped file and its status, as JSON')
    .addOption(new Option('--patch', 'the differences, from the commit to the package').conflicts('json'))
    .option('--exit-code', 'exit with 1 if a file differs or is only in the package, unless the packing tool wrote it')
    .option(...OFFLINE)
    .option(...FILE)
    .action((side: string, flags: SourceOptions & Flags<'json'>) =>
      run(flags, (print) => print.source(side, flags, outputFor(flags, ['json', 'patch'], 'text'))),
    );
}

function addMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve these jobs to a coding agent, as read-only tools over stdio')
    .option('--project <folder>', 'the only folder that the tools read; by default the current one')
    .option(...OFFLINE)
    .option(...ADVISORIES)
    .option(...ADVISORIES_FROM)
    .action(async (flags: ServerOptions) => {
      tidyUpAtExit();
      await (await import('../mcp/server')).serve(flags);
    });
}

/** A new one is also named in `isCommand` and in build/launcher.sh. */
export const COMMANDS = [addDiff, addUpgrades, addOutdated, addLog, addSource, addMcp];
