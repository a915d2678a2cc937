import { textOf } from '../../../core/archive/entry';
import type { Pair } from '../../../core/diff/pair';
import { isUnreadCode } from '../../../languages';
import { DECODES_AND_RUNS, DOWNLOADS_AND_RUNS } from '../../../languages/calls/table';
import { MAX_READ_BYTES } from '../../../model/limits';
import { shortened } from '../../../model/shortened';
import type { RuleId } from '../advice';
import { changedInSubstance, changesOnlyDeclarations, firstChangedLine } from '../code/substance';
import type { FindingRule, Inspection, Whereabouts } from '../rule';
import { installStandingsOf, scannedPairsOf } from '../standing';

/** Where the package brings a backend of its own, the action also names its folder. */
const USUAL_BACKEND =
  /^(?:setuptools\.build_meta(?::__legacy__)?|hatchling\.build|flit_core\.buildapi|poetry\.core\.masonry\.api|pdm\.backend|uv_build|maturin|mesonpy|scikit_build_core\.build)$/;

/** Tare has no reader for a shell script or a binding.gyp, but the worst that they do fits on a line. */
function checkCommands({ report }: Inspection, { path, old, new: entry }: Pair): void {
  if (!(isUnreadCode(entry!) || /\.gypi?$/.test(path)) || Math.max(entry!.size, old?.size ?? 0) > MAX_READ_BYTES)
    return;
  const known = new Set(old ? textOf(old).split('\n') : []);
  for (const [at, text] of textOf(entry!).split('\n').entries()) {
    if (known.has(text) || /^\s*#/.test(text)) continue;
    const [rule, verb] = DECODES_AND_RUNS.test(text)
      ? (['decoded-execution', 'decodes'] as const)
      : (['downloaded-execution', DOWNLOADS_AND_RUNS.test(text) && 'downloads'] as const);
    const message = `This command runs what it ${verb}, when the package is installed or built: ${shortened(text)}`;
    if (verb) report(rule, 'high', { path, line: at + 1 }, message);
  }
}

export const hooks: FindingRule = {
  looksFor: ({ comparison }) =>
    comparison.new.identity.ecosystem && 'install hooks, build scripts, start-up files and the code that they import',
  start: (inspection) => ({
    async finish() {
      const { comparison, manifests, isFirstVersion, report } = inspection;
      const before = new Map([...manifests.old.hooks, ...manifests.old.detours].map((hook) => [hook.name, hook]));
      const news = [...manifests.new.hooks, ...manifests.new.detours].filter((hook) => {
        const old = before.get(hook.name);
        // Every source distribution has a backend, so only a change of it is news.
        const isUsual = hook.rule === 'build-backend' && !old && manifests.old.installScripts.length === 0;
        return old?.action !== hook.action && !isUsual;
      });
      const standings = await installStandingsOf(comparison);
      const changed: Whereabouts[] = [];
      let onlyDeclares = true;
      for (const pair of await scannedPairsOf(comparison)) {
        if (!pair.new || standings.get(pair.path) !== 'install') continue;
        checkCommands(inspection, pair);
        if (news.some(({ path }) => path === pair.path)) continue;
        if (pair.old?.path === pair.path && !(await changedInSubstance(pair, inspection))) continue;
        changed.push({ path: pair.path, line: firstChangedLine(pair) });
        onlyDeclares &&= changesOnlyDeclarations(pair);
      }

      // The files of a new hook are part of its finding.
      const owner = news.find(
        (hook) => hook.level === 'high' && manifests.new.hooks.includes(hook) && !before.has(hook.name),
      );
      for (const hook of news) {
        const state = before.has(hook.name) ? ' changed, and' : isFirstVersion ? '' : ' is new, and';
        const action = hook.name.includes(hook.action) ? '.' : `: ${shortened(hook.action)}`;
        const message = `The ${hook.name}${state} ${hook.effect}${action}`;
        const isOrdinary = isFirstVersion || (hook.rule === 'build-backend' && USUAL_BACKEND.test(hook.action));
        const level = isOrdinary && hook.level === 'medium' ? 'low' : hook.level;
        report(hook.rule as RuleId, level, [hook, ...(hook === owner ? changed : [])], message);
      }
      if (owner) return;
      // A macro's crate is all build code, so every release of it changes some.
      const isUsual = isFirstVersion || manifests.new.hooks.some(({ rule }) => rule === 'procedural-macro');
      const message = `Code that runs when the package is installed or built ${isFirstVersion ? 'comes with it' : 'has changed'}.`;
      report('install-code', isUsual || onlyDeclares ? 'low' : 'medium', changed, message);
    },
  }),
};
