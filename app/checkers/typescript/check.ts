// Checks the new side, then the old side in the files with errors, and blames each error that is left on an upgrade.
import { type API, type Diagnostic, DiagnosticCategory, type Program } from 'typescript-7/async';
import { isDeclarationFile, isTyped } from '../../languages/javascript/resolve';
import { groupedBy } from '../../model/multimap';
import { onceEach } from '../../model/once';
import type { Sides } from '../../model/report';
import { packageOfTypes } from '../../model/types-packages';
import type { CheckerAnswer, CheckerTask, Move, NewError } from '../checker';
import { Blame } from './blame';
import { type Declared, declarationsAt } from './declarations';
import { deprecatesMore } from './deprecations';
import { type Unit, importsMove, programOf, unitsOf } from './programs';
import { withCompiler } from './server';
import { VirtualInstall, filesOf } from './virtual-install';
import { UNRESOLVED, dependsOnHoisting, describe, messageOf } from './wording';

/** Each builds the program once more. An error that is still open then goes to its nearest suspect. */
const MAX_TRIALS = 8;
const UNCHECKED = /\/\/ ?@ts-nocheck/;
const ASSET =
  /\.(?:css|s[ac]ss|less|svg|png|jpe?g|gif|webp|avif|woff2?|vue|svelte|astro|mdx?|html|wasm|graphql|gql)$|\?/;

type Placed = Diagnostic & { path: string };

interface Open {
  diagnostic: Placed;
  near: Sides<Declared[]>;
  suspects: Move[];
  move?: Move | undefined;
}

const keyOf = ({ path, pos, code }: Placed) => `${path} ${pos} ${code}`;
const pathsOf = (diagnostics: Placed[]) => [...new Set(diagnostics.map(({ path }) => path))];

class Check {
  readonly answer: CheckerAnswer = { errors: [], covered: new Map(), gaps: [], notes: [] };
  private readonly sides: Sides<VirtualInstall>;
  private readonly blame: Blame;
  private trials = 0;

  constructor(
    private readonly api: API,
    private readonly task: CheckerTask,
    private readonly installs: VirtualInstall[],
  ) {
    this.sides = { old: installs[0]!, new: installs[1]! };
    this.blame = new Blame(task);
  }

  private async diagnosticsOf(
    program: Program,
    install: VirtualInstall,
    paths: string[],
    hints = paths,
  ): Promise<Placed[]> {
    const errors = paths.length > 0 ? await program.getSemanticDiagnostics(paths.map(install.pathOf)) : [];
    // `tsc` looks for these only if it writes declarations.
    const { declaration, composite } = program.getCompilerOptions();
    const unwritable =
      paths.length > 0 && (declaration || composite)
        ? await program.getDeclarationDiagnostics(paths.map(install.pathOf))
        : [];
    const suggestions = hints.length > 0 ? await program.getSuggestionDiagnostics(hints.map(install.pathOf)) : [];
    return [
      ...[...errors, ...unwritable].filter(
        (each) => each.category === DiagnosticCategory.Error && !dependsOnHoisting(each),
      ),
      ...suggestions.filter(({ reportsDeprecated }) => reportsDeprecated),
    ].map((each) => ({ ...each, path: install.projectPathOf(each.fileName!)! }));
  }

  private deprecatedBy({ relatedInformation = [] }: Diagnostic): Move | undefined {
    const place = this.sides.new.placeOf(relatedInformation[0]?.fileName ?? '');
    return place ? this.blame.of(place.pkg, this.sides.new) : undefined;
  }

  private importedBy = (path: string) =>
    this.task.moves.filter((move) => move.old?.direct !== false && importsMove(this.task, path, move));

  /** An import that resolves on neither side hides whatever its types would show. */
  private nameUnresolved(diagnostics: Placed[]): void {
    for (const { path, code, text } of diagnostics) {
      const module = /'([^']*)'/.exec(text)?.[1] ?? '';
      if (!UNRESOLVED.has(code) || ASSET.test(module) || module.startsWith('node:')) continue;
      const moves = this.task.moves.filter((move) => move.old && move.new && `${module}/`.startsWith(`${move.name}/`));
      this.answer.gaps.push({ path, reason: `its import of ${module} does not resolve`, moves });
    }
  }

  /** Types that stayed behind their package say nothing of its new version. */
  private async cover(program: Program, unit: Unit, parsed: string[]): Promise<void> {
    const typed = (await program.getSourceFileNames()).flatMap(
      (path) => (isTyped(path) && this.sides.new.placeOf(path)?.pkg) || [],
    );
    const moved = new Set(typed);
    const names = new Set(
      this.task.moves.flatMap((move) => (move.new && moved.has(move.new) ? packageOfTypes(move.name) : [])),
    );
    const files = parsed.filter((path) => unit.isBuilt(path) && !UNCHECKED.test(this.task.project.text(path)!));
    for (const move of this.task.moves.filter(({ name }) => names.has(packageOfTypes(name))))
      this.answer.covered.set(move, new Set([...(this.answer.covered.get(move) ?? []), ...files]));
  }

  private async putBack(move: Move, unit: Unit, open: Open[]): Promise<void> {
    const install = new VirtualInstall(`/trial${++this.trials}`, this.task, this.blame.without(move));
    this.installs.push(install);
    const program = await programOf(this.api, install, unit, this.task.folder);
    const paths = pathsOf(open.map(({ diagnostic }) => diagnostic));
    const left = new Set((await this.diagnosticsOf(program, install, paths, [])).map(keyOf));
    for (const each of open) if (!left.has(keyOf(each.diagnostic))) each.move = move;
    await program.dispose();
  }

  private async blamed(unit: Unit, programs: Sides<Program>, fresh: Placed[]): Promise<Open[]> {
    const { sides, blame } = this;
    const all: Open[] = [];
    for (const diagnostic of fresh) {
      const near = {
        new: await declarationsAt(programs.new, sides.new, diagnostic.path, diagnostic),
        old: await declarationsAt(programs.old, sides.old, diagnostic.path, { pos: diagnostic.pos }),
      };
      const isLost = near.old[0]?.relation === 'named' && near.new[0]?.relation !== 'named';
      const suspects = [...new Set([...blame.among(near.new, sides.new), ...blame.among(near.old, sides.old)])];
      const sure = isLost ? blame.of(near.old[0]!.pkg, sides.old) : suspects.length === 1 ? suspects[0] : undefined;
      all.push({
        diagnostic,
        near,
        suspects,
        move: diagnostic.reportsDeprecated ? this.deprecatedBy(diagnostic) : sure,
      });
    }
    const seen = [...new Set([...blame.seenIn(sides.new), ...blame.seenIn(sides.old)])];
    const candidatesOf = ({ suspects, diagnostic }: Open) => {
      const imported = this.importedBy(diagnostic.path).filter((move) => seen.includes(move));
      return [...new Set([...suspects, ...imported, ...seen.filter((move) => move.new?.direct), ...seen])];
    };
    const tried = new Set<Move>();
    while (seen.length > 1 && this.trials < MAX_TRIALS) {
      const open = all.filter(({ move }) => !move);
      const next = groupedBy(open, (each) => candidatesOf(each).find((move) => !tried.has(move)));
      const [move] = [...next].filter(([each]) => each).toSorted(([, a], [, b]) => b.length - a.length)[0] ?? [];
      if (!move) break;
      await this.putBack(move, unit, open);
      tried.add(move);
    }
    return all.map((each) => ({ ...each, move: each.move ?? candidatesOf(each)[0] }));
  }

  private async errorOf({ diagnostic, near, move }: Open, unit: Unit, programs: Sides<Program>): Promise<NewError> {
    const own = (side: 'old' | 'new') => near[side].filter(({ pkg }) => this.blame.of(pkg, this.sides[side]) === move);
    const { path, code, startPosition, reportsDeprecated } = diagnostic;
    const described = await describe(
      diagnostic,
      { old: own('old'), new: own('new') },
      programs,
      move?.name ?? 'a package',
    );
    // A place is a path in the upgraded package itself, which its `@types` and its dependencies are not.
    const isInside = (side: 'old' | 'new') =>
      own(side).some((each) => each.pkg === move?.[side] && each.path === described.declared[side]?.path);
    return {
      ...described,
      declared: {
        old: isInside('old') ? described.declared.old : null,
        new: isInside('new') ? described.declared.new : null,
      },
      path,
      line: startPosition!.line + 1,
      effect: reportsDeprecated ? 'deprecated' : unit.isBuilt(path) ? 'breaks' : 'may-break',
      move: move ?? null,
      code: `TS${code}`,
      message: messageOf(diagnostic),
    };
  }

  /** The new side has no trace of a package that it lost, so this asks whether the old side has one. */
  private isTouched(unit: Unit): boolean {
    const removed = this.task.moves.filter((move) => !move.new);
    return (
      this.blame.seenIn(this.sides.new).length > 0 ||
      unit.files.some((path) => removed.some((move) => importsMove(this.task, path, move)))
    );
  }

  private readonly deprecatesMore = onceEach((move: Move) => deprecatesMore(this.task, move));

  private async mayDeprecate(): Promise<boolean> {
    for (const move of this.task.moves)
      if (move.old && move.new && this.sides.new.askers.has(move.new) && (await this.deprecatesMore(move))) return true;
    return false;
  }

  private async checkUnit(unit: Unit): Promise<void> {
    const { api, sides, task, answer } = this;
    const after = await programOf(api, sides.new, unit, task.folder);
    if (!this.isTouched(unit)) return after.dispose();
    const malformed = await after.getSyntacticDiagnostics(unit.files.map(sides.new.pathOf));
    const unparsed = new Set(malformed.map(({ fileName }) => sides.new.projectPathOf(fileName!)!));
    // JavaScript that no build checks may be Flow, and Tare's own reading speaks for it.
    for (const path of [...unparsed].filter(unit.isBuilt))
      answer.gaps.push({ path, reason: 'it does not parse', moves: this.importedBy(path) });
    const parsed = unit.files.filter((path) => !unparsed.has(path));
    await this.cover(after, unit, parsed);
    const hinted = (await this.mayDeprecate()) ? parsed.filter((path) => !isDeclarationFile(path)) : [];
    const found = (await this.diagnosticsOf(after, sides.new, parsed, hinted)).filter(
      (each) => !each.reportsDeprecated || this.deprecatedBy(each),
    );
    if (found.length > 0) {
      const before = await programOf(api, sides.old, unit, task.folder);
      const [hints, errors] = [true, false].map((is) =>
        pathsOf(found.filter((each) => Boolean(each.reportsDeprecated) === is)),
      );
      const known = new Set((await this.diagnosticsOf(before, sides.old, errors!, hints)).map(keyOf));
      this.nameUnresolved(found.filter((each) => known.has(keyOf(each)) && unit.isBuilt(each.path)));
      const programs = { old: before, new: after };
      for (const open of await this.blamed(
        unit,
        programs,
        found.filter((each) => !known.has(keyOf(each))),
      ))
        answer.errors.push(await this.errorOf(open, unit, programs));
      await before.dispose();
    }
    await after.dispose();
    api.clearSourceFileCache();
  }

  async run(): Promise<CheckerAnswer> {
    const { api, sides, task, answer } = this;
    for (const unit of await unitsOf(api, sides.new, task, answer.gaps)) await this.checkUnit(unit);
    return answer;
  }
}

export function newErrorsIn(task: CheckerTask): Promise<CheckerAnswer> {
  const installs = [
    new VirtualInstall('/old', task, task.installs.old),
    new VirtualInstall('/new', task, task.installs.new),
  ];
  return withCompiler(filesOf(installs), task.signal, (api) => new Check(api, task, installs).run());
}
