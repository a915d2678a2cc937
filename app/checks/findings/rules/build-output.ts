import { ecosystemOf } from '../../../ecosystems';
import { changedInSubstance, firstChangedLine } from '../code/substance';
import type { FindingRule } from '../rule';

const OUTPUT =
  /^(?:dist|build|lib|out|cjs|esm|es|umd)[\w-]*\/(?:(?:cjs|esm|es|commonjs|src)\/)?(.+?)(?:\.min)?\.[cm]?js$/;
const SOURCE = /^(?:src|source)\/(.+)\.(?:[cm]?[jt]sx?|vue|svelte|coffee)$/;
/** With this share of its files named after a source file, a build is taken to be one file for each. */
const FILE_FOR_FILE = 0.9;

export const buildOutput: FindingRule = {
  looksFor: ({ comparison, isFirstVersion }) =>
    ecosystemOf(comparison.new.identity.ecosystem)?.isForNode && !isFirstVersion
      ? 'JavaScript build output that changed while the source shipped beside it did not'
      : null,
  start: (inspection) => ({
    async finish() {
      const { comparison, report } = inspection;
      const paths = [...comparison.new.entries.keys()];
      const changed = new Set(comparison.pairs.map(({ path }) => path));
      const sources = new Map(
        paths
          .filter((path) => SOURCE.test(path) && !path.endsWith('.d.ts'))
          .map((path) => [SOURCE.exec(path)![1], path]),
      );
      const outputs = paths.filter((path) => OUTPUT.test(path));
      const namesake = (path: string) => sources.get(OUTPUT.exec(path)?.[1]);
      const isFileForFile =
        outputs.length > 1 &&
        outputs.filter(namesake).length >= FILE_FOR_FILE * outputs.length &&
        outputs.length >= sources.size / 2;
      const anySourceChanged = [...changed].some((path) => /^(?:src|source)\//.test(path));

      function unchangedSourceOf(path: string): string | undefined {
        const unminified = path.replace(/[.-]min(\.[cm]?js)$/, '$1');
        if (unminified !== path && comparison.new.entries.has(unminified) && !changed.has(unminified))
          return unminified;
        if (!OUTPUT.test(path) || sources.size === 0) return undefined;
        // A few sources beside many outputs are only a part of what was built.
        if (!anySourceChanged)
          return namesake(path) ?? (outputs.length <= 3 * sources.size + 5 ? 'the source folder' : undefined);
        return isFileForFile && !changed.has(namesake(path) ?? path) ? namesake(path) : undefined;
      }

      const suspects = [];
      for (const pair of comparison.pairs) {
        const source = pair.new && unchangedSourceOf(pair.path);
        if (source && (await changedInSubstance(pair, inspection))) suspects.push({ pair, source });
      }
      if (!suspects[0]) return;
      const message = `This build output changed while ${suspects[0].source} did not, so reading the source will not show the change.`;
      const places = suspects.map(({ pair }) => ({ path: pair.path, line: firstChangedLine(pair) }));
      report('build-mismatch', 'medium', places, message);
    },
  }),
};
