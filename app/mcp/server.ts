// `tare mcp`: the engine's jobs as read-only tools.
import { realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { version } from '../../package.json';
import { checkedFolder } from '../checks/impact/folder';
import { openEngine } from '../jobs/engine';
import { isLocal, newSideAfter } from '../jobs/sides';
import { TareError, causeOf, naming } from '../model/errors';
import type { AdvisoryOptions, Ending, JobOptions, Output, Printing } from '../model/jobs';
import { ROLE_ORDER, isRunning } from '../model/roles';
import { Pages } from './pages';

/** Only whoever starts the server chooses the project, and whether names are sent to a source of advisories. */
export interface ServerOptions extends AdvisoryOptions {
  project?: string;
  offline?: boolean;
}

const INSTRUCTIONS =
  'Tare reviews dependency upgrades. Use it in place of a raw diff: it folds what provably says nothing new, and tells ' +
  'running code from tests, data and prose. Begin with upgrades, outdated or compare, then read_changes. Tare never ' +
  'calls a package safe, and approves nothing: that is for a person.';

const SIDES = {
  old: z
    .string()
    .min(1)
    .describe(
      'A published version, such as npm:zod@3.25.76 or pypi:django@5.2.6, or an archive or folder in the project',
    ),
  new: z.string().min(1).describe('The same, or just a version, or latest'),
  file: z.string().optional().describe('Which file of a release: a part of its name, or sdist or wheel'),
};
const PATHS = z.array(z.string()).optional().describe("Only these files, folders or globs, from the package's root");
const FULL = z.boolean().optional().describe('All of the report, in pages. By default, its worst 3,000 bytes');
const CURSOR = z.string().optional().describe('From the end of the previous page');

async function confined(root: string, sides: { old: string; new: string }): Promise<[string, string]> {
  const texts: [string, string] = [sides.old, newSideAfter(sides.old, sides.new, root)];
  const isInside = (path: string) => !isAbsolute(relative(root, path)) && relative(root, path).split(sep)[0] !== '..';
  for (const text of texts.filter((each) => isLocal(each, root))) {
    // The name is checked before its links, so that an error does not tell what exists elsewhere.
    const path = resolve(root, text);
    if (!isInside(path) || !isInside(await naming(text, () => realpathSync(path))))
      throw new TareError(`${text} is outside the project that this server was started in.`);
  }
  return texts;
}

interface Call {
  print: Printing;
  common: JobOptions & AdvisoryOptions;
  to<Format extends string>(format: Format): Output<Format>;
}

function addTools(server: McpServer, root: string, { project: _, ...given }: ServerOptions): void {
  const pages = new Pages();

  /** Each call has an engine of its own, so that it hears only its own notices. */
  async function textOf(job: (call: Call) => Promise<Ending>, signal: AbortSignal): Promise<string> {
    const [chunks, notices] = [[] as Buffer[], [] as string[]];
    const { print } = openEngine({ cwd: root, onNotice: (notice) => notices.push(notice) });
    const { errors } = await job({
      print,
      common: { ...given, signal },
      to: (format) => ({ format, write: (chunk) => void chunks.push(Buffer.from(chunk)) }),
    });
    const text = Buffer.concat(chunks).toString();
    return text + [...notices, ...errors.filter((error) => !text.includes(error))].map((line) => `${line}\n`).join('');
  }

  function tool<Shape extends z.ZodRawShape>(
    name: string,
    about: { title: string; description: string; afterBrief?: string },
    shape: Shape,
    job: (asked: z.infer<z.ZodObject<Shape>>, call: Call) => Promise<Ending>,
  ): void {
    const { afterBrief, ...named } = about;
    const inputSchema: z.ZodObject = z.strictObject({ ...shape, cursor: CURSOR });
    const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: true };
    server.registerTool(name, { ...named, inputSchema, annotations }, async ({ cursor, ...asked }, { signal }) => {
      const result = (text: string) => ({ content: [{ type: 'text' as const, text }] });
      try {
        if (cursor) return result(pages.at(cursor as string));
        const text = await textOf((call) => job(asked as z.infer<z.ZodObject<Shape>>, call), signal);
        return result([pages.first(text), ...(afterBrief && !asked.full ? [afterBrief] : [])].join('\n'));
      } catch (error) {
        // An error too may quote a package.
        return { ...result(pages.first(causeOf(error))), isError: true };
      }
    });
  }

  const inFull = 'full: true gives what was left out.';
  const sizeOf = (full?: boolean) => (full ? 'text' : 'brief');

  tool(
    'compare',
    {
      title: 'Compare two versions',
      description:
        'What changed between two versions of a package: findings, breaking changes, and how much code runs.',
      afterBrief: `read_changes gives the changed lines. ${inFull}`,
    },
    { ...SIDES, project: z.boolean().optional().describe("Also say what breaks in this project's code"), full: FULL },
    async ({ file, project, full, ...sides }, { print, common, to }) =>
      print.diff(
        ...(await confined(root, sides)),
        { ...common, file, ...(project && { project: root }) },
        to(sizeOf(full)),
      ),
  );
  tool(
    'read_changes',
    {
      title: 'Read the changed lines',
      description: 'The changed lines as a diff, without those that are folded. By default, all of the running code.',
    },
    {
      ...SIDES,
      roles: z.array(z.enum(ROLE_ORDER)).min(1).optional().describe('Only lines with these roles'),
      paths: PATHS,
      patch: z
        .boolean()
        .optional()
        .describe('The patch of those files instead, with folded lines and long lines whole'),
    },
    async ({ file, roles, paths, patch, ...sides }, { print, common, to }) => {
      const role = roles ?? (paths?.length ? undefined : ROLE_ORDER.filter(isRunning));
      const options = { ...common, advisories: false, advisoriesFrom: undefined, file, role, paths };
      return print.diff(...(await confined(root, sides)), options, to(patch ? 'patch' : 'text'));
    },
  );
  tool(
    'upgrades',
    {
      title: "A branch's upgrades",
      description: "Every package that the project's working tree changes, what it breaks, and which need a decision.",
      afterBrief: `compare gives one package. ${inFull}`,
    },
    { base: z.string().min(1).describe('The branch to compare with, such as main'), full: FULL },
    ({ base, full }, { print, common, to }) => print.upgrades({ ...common, base, project: root }, to(sizeOf(full))),
  );
  tool(
    'outdated',
    {
      title: 'Available upgrades',
      description: "What each newer version of the project's direct dependencies would do to it.",
      afterBrief: inFull,
    },
    { names: z.array(z.string()).optional().describe('Only these dependencies'), full: FULL },
    ({ names, full }, { print, common, to }) => print.outdated({ ...common, names, project: root }, to(sizeOf(full))),
  );
  tool(
    'log',
    {
      title: 'Which release',
      description: 'Each release between two published versions, or only those that change a path or a text.',
      afterBrief: inFull,
    },
    {
      ...SIDES,
      paths: PATHS,
      text: z.string().min(1).optional().describe('Only the releases that change how often this text stands in a file'),
      prereleases: z.boolean().optional(),
      full: FULL,
    },
    async ({ old, new: after, full, ...asked }, { print, common, to }) =>
      print.log(...(await confined(root, { old, new: after })), { ...common, ...asked }, to(sizeOf(full))),
  );
}

/** Ends when the client closes stdin, which also cancels the calls that are running. */
export async function serve(options: ServerOptions): Promise<void> {
  const root = realpathSync(checkedFolder(resolve(options.project ?? '.')));
  const server = new McpServer({ name: 'tare', version }, { instructions: INSTRUCTIONS });
  addTools(server, root, options);
  const ended = new Promise((done) => process.stdin.once('end', done).once('close', done));
  await server.connect(new StdioServerTransport());
  await ended;
  await server.close();
}
