// Checks a Java project with the user's javac against the old jars and the new. Tare runs no build, so generated sources
// and a part of the class path may be missing: a new error is a break, but the lack of one clears nothing.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { TareError } from '../../model/errors';
import { MIB } from '../../model/limits';
import type { Side, Sides } from '../../model/report';
import { listedFew } from '../../model/wording';
import { builtPath } from '../../platform/paths';
import { surroundings } from '../../platform/system/surroundings';
import type { Checker, CheckerAnswer, CheckerTask, Gap, Move, NewError } from '../checker';
import { findTool } from '../../platform/system/find-tool';
import { LIMITS, runTool } from '../process';
import { type Suspected, blame } from '../put-back';
import { writeProjectFiles, writeScratchFile } from '../scratch';
import { ClassPaths, type Jar, classesOf } from './class-path';

const FILES = /\.java$/;
const LOWEST_JAVA = 11;

/** As Check.java prints it. `holder` is the path of a class file, or a folder with its slash. */
interface Name {
  holder: string;
  name: string;
  isExact: boolean;
}

interface Problem extends Sides<Name[]> {
  key: string;
  file: string;
  line: number;
  code: string;
  message: string;
}

interface Declared extends Name {
  side: Side;
  move: Move;
}

interface Found extends Suspected {
  problem: Problem;
  declared: Declared[];
}

const LOST = /\.(?:cant\.resolve|doesnt\.exist|import\.static\.not\.found)/;
const CAUSES: [code: RegExp, words: string][] = [
  [/deprecated/, 'is deprecated'],
  [/cant\.apply/, 'no longer takes these arguments'],
  [/does\.not\.override\.abstract/, 'has a new abstract method'],
  [/method\.does\.not\.override|override\./, 'no longer has the method that this overrides'],
  [/unreported\.exception/, 'throws a new checked exception'],
  [/report\.access|not\.def\.public/, 'is no longer accessible'],
  [/cant\.inherit\.from\.final/, 'is now final'],
];

function causeOf(code: string, subject: Declared | undefined): string {
  if (!subject) return 'The types no longer fit';
  const { name, isExact, side } = subject;
  if (LOST.test(code) && isExact && side === 'old') return `${name} is gone`;
  return `${name} ${CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? 'changed'}`;
}

/** The folders of the packages that a text may name: each start of a dotted name. */
function* packagesIn(text: string): Generator<string> {
  for (const [dotted] of text.matchAll(/(?<![\w.])[a-z]\w*(?:\.\w+)*\.[A-Z*]/g))
    for (let end = dotted.indexOf('.'); end > 0; end = dotted.indexOf('.', end + 1))
      yield dotted.slice(0, end).replaceAll('.', '/');
}

const holds = ({ snapshot }: Jar, holder: string) =>
  snapshot.entries.has(holder) || classesOf(snapshot).has(holder.slice(0, -1));

function launcher(java: string, { scratch, signal }: CheckerTask) {
  const env = { ...surroundings().env, CLASSPATH: undefined };
  return (args: string[]) => runTool({ name: 'javac', program: java, args, cwd: scratch, env, signal });
}

async function checkWith(java: ReturnType<typeof launcher>, task: CheckerTask): Promise<CheckerAnswer> {
  const { project, scratch, moves } = task;
  const root = join(scratch, 'project');
  const paths = project.pathsLike(FILES).filter((path) => task.serves(path) && basename(path) !== 'module-info.java');
  const unwritten = writeProjectFiles(root, project, paths, (bytes) => new TextDecoder().decode(bytes));
  const sources = paths.filter((path) => !unwritten.includes(path));
  writeScratchFile(scratch, 'program/Check.java', readFileSync(builtPath('node', 'Check.java')));

  const classPaths = new ClassPaths(task, new Set(sources.flatMap((path) => [...packagesIn(project.text(path)!)])));
  const [before, after] = await Promise.all([classPaths.of('old'), classPaths.of('new')]);
  // A jar that could not be fetched on one side is left out of both, so that its uses fail alike.
  const failed = new Set([...before.failed, ...after.failed].map(({ name }) => name));
  const whole = (all: Jar[]) => all.filter(({ pkg }) => !failed.has(pkg.name));
  const jars = { old: whole(before.jars), new: whole(after.jars) };
  const moveOf = ({ pkg }: Jar) => moves.find((move) => move.old === pkg || move.new === pkg);

  let lists = 0;
  const listOf = (items: string[]) => {
    writeScratchFile(scratch, `list-${++lists}`, items.join('\n'));
    return `list-${lists}`;
  };
  async function problemsWith(...sides: Jar[][]): Promise<Problem[]> {
    for (const side of sides) await classPaths.write(side);
    const given = [sources.map((path) => join(root, path)), ...sides.map((side) => side.map(({ folder }) => folder))];
    const options = [
      '-XX:+UseSerialGC',
      '-XX:TieredStopAtLevel=1',
      '-XX:-UsePerfData',
      '-Xss16m',
      `-Xmx${(LIMITS.bytes / MIB) * 0.75}m`,
    ];
    const { status, stdout } = await java([
      ...options,
      '-cp',
      'program',
      join('program', 'Check.java'),
      ...given.map(listOf),
    ]);
    if (status !== 0) throw new TareError(`javac stopped unexpectedly with exit code ${status}`);
    return stdout
      .split('\n')
      .filter((line) => line.startsWith('{'))
      .map((line) => JSON.parse(line) as Problem);
  }

  const pathOf = ({ file }: Problem) => relative(root, file).replaceAll(sep, '/');
  const all = sources.length > 0 ? await problemsWith(jars.new, jars.old) : [];
  const gaps: Gap[] = unwritten.map((path) => ({ path, reason: 'it could not be read', moves: [] }));
  const gap = (problem: Problem, reason: string) => gaps.push({ path: pathOf(problem), reason, moves: [] });
  const unsure = new Set<string>();
  for (const problem of all) {
    if (problem.code === 'syntax') gap(problem, `line ${problem.line} does not parse with the installed javac`);
    if (!problem.code.endsWith('.cant.access') || unsure.has(problem.file)) continue;
    unsure.add(problem.file);
    gap(problem, 'javac needs a class that the class path lacks, or that is made for a later Java');
  }
  const declaredOn = (side: Side, problem: Problem) =>
    problem[side].flatMap((name): Declared[] => {
      const jar = jars[side].find((each) => holds(each, name.holder));
      const move = jar && moveOf(jar);
      return move ? [{ ...name, side, move }] : [];
    });
  // Where javac could not read a class, its other errors in that file may only follow from that.
  const found = all
    .filter(({ code, file }) => code !== 'syntax' && !unsure.has(file))
    .map((problem): Found => {
      const declared = [...declaredOn('old', problem), ...declaredOn('new', problem)];
      const suspects = [...new Set(declared.map(({ move }) => move))];
      return {
        problem,
        declared,
        suspects,
        isCertain: suspects.length === 1 || (declared[0]?.isExact === true && LOST.test(problem.code)),
      };
    });
  const blamed = await blame(found, moves, async (move, errors) => {
    const mixed = [
      ...jars.old.filter((jar) => moveOf(jar) === move),
      ...jars.new.filter((jar) => moveOf(jar) !== move),
    ];
    const keys = new Set((await problemsWith(mixed)).map(({ key }) => key));
    return errors.filter(({ problem }) => keys.has(problem.key));
  });

  // A class that is gone may have moved into a new dependency that the class path lacks, and other errors follow from it.
  const mayHaveMoved = ({ holder, move, side }: Declared) =>
    side === 'old' &&
    !jars.new.some((jar) => holds(jar, holder)) &&
    after.lacking.get(move.new!)?.some((name) => !before.lacking.get(move.old!)?.includes(name));
  const doubted = new Set(
    found.filter(({ declared }) => declared.some(mayHaveMoved)).map(({ problem }) => problem.file),
  );
  const errors = found.map((each): NewError => {
    const { problem } = each;
    const move = blamed.get(each)!;
    const subject = each.declared.find((declared) => declared.move === move);
    return {
      path: pathOf(problem),
      line: problem.line,
      effect: problem.code.includes('deprecated') ? 'deprecated' : doubted.has(problem.file) ? 'may-break' : 'breaks',
      move,
      code: problem.code,
      symbol: subject?.name ?? move?.name ?? 'javac',
      cause: causeOf(problem.code, subject),
      message: problem.message,
      declared: { old: null, new: null },
    };
  });
  const lacking = [...new Set([...failed, ...[...after.lacking.values()].flat()])];
  const notes = [
    'javac ran without the build, so it can show a break but not clear an upgrade.',
    ...(lacking.length > 0 ? [`Its class path lacked ${listedFew(lacking)}.`] : []),
  ];
  return { errors, covered: new Map(), gaps, notes };
}

export const javaChecker: Checker = {
  name: 'javac',
  ecosystem: 'maven',
  files: FILES,
  releaseFile: 'binary',
  async check(task) {
    const javac = await findTool('javac');
    if (!javac) return 'javac is not installed';
    const java = launcher(join(dirname(javac), basename(javac).replace('javac', 'java')), task);
    // macOS has a program of this name even where no Java is installed.
    const version = Number(/^\S+ (\d+)/m.exec((await java(['--version'])).stdout)?.[1]);
    return version >= LOWEST_JAVA ? checkWith(java, task) : `javac is not that of Java ${LOWEST_JAVA} or later`;
  },
};
