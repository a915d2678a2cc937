import { addTo, groupedBy } from '../../model/multimap';
import { type LockEntry, type LockFormat, type LockedSource, unknownEntry } from '../lock-format';
import { TareError } from '../../model/errors';
import { termsOf } from '../install-terms';
import { parseHashes } from '../hashes';

const SOURCES = ['GEM', 'GIT', 'PATH'];
const SPEC = /^([\w.-]+)\s+\(([\w.]+)(?:-([\w.-]+))?\)$/;
const READ_SECTIONS = new Set([...SOURCES, 'DEPENDENCIES', 'CHECKSUMS', 'RUBY VERSION']);
const CHOICES = new Set(['PLATFORMS', 'BUNDLED WITH']);

/** Each section's title and its lines, with their indentation. */
function sectionsOf(text: string): { title: string; lines: { indent: number; text: string }[] }[] {
  return text.split(/^(?=[A-Z])/m).map((section) => {
    const [title = '', ...rest] = section.split('\n').filter((line) => !/^\s*(?:#|$)/.test(line));
    return {
      title: title.trim(),
      lines: rest.map((line) => ({ indent: line.replaceAll('\t', '    ').search(/\S/), text: line.trim() })),
    };
  });
}

const gemfileLock: LockFormat = {
  fileName: 'Gemfile.lock',
  ecosystem: 'gem',
  recognise: ({ text }) => /^(?:GEM|GIT|PATH)[ \t]*$/m.test(text) && /^[ \t]+specs:/m.test(text),
  read({ text }) {
    const sections = sectionsOf(text);
    const linesOf = (title: string) =>
      sections.find((section) => section.title === title)?.lines.map((line) => line.text);
    const asked = linesOf('DEPENDENCIES')?.map((line) => /^[\w.-]+/.exec(line)?.[0]);
    if (!asked) throw new TareError('it is cut short: it has no DEPENDENCIES');
    const direct = new Set(asked);
    const unknown = sections.find(
      ({ title, lines }) => !SOURCES.includes(title) && lines.some((line) => line.text === 'specs:'),
    );
    if (unknown) throw unknownEntry(unknown.title);
    const sums = groupedBy(
      (linesOf('CHECKSUMS') ?? []).map((line) => /^(\S+)\s+\(([\w.]+)(?:-([^)]*))?\)(.*)/.exec(line) ?? []),
      ([, name, version]) => `${name} ${version}`,
    );

    const needs = new Map<string, string[]>();
    const entries = sections
      .filter(({ title }) => SOURCES.includes(title))
      .flatMap(({ title, lines }) => {
        const option = (key: string) =>
          lines
            .find((line) => line.text.startsWith(`${key}:`))
            ?.text.slice(key.length + 1)
            .trim();
        const url = option('remote') ?? '';
        const source: LockedSource =
          title === 'GEM'
            ? { kind: 'registry', url: url || null }
            : title === 'GIT'
              ? { kind: 'git', url: `${url}#${option('revision')}` }
              : { kind: url === '.' ? 'workspace' : 'path', url };
        // A gem's own requirements are indented further than the gem.
        const specs = lines.slice(lines.findIndex((line) => line.text === 'specs:') + 1);
        let parent = '';
        for (const line of specs) {
          const name = line.text.split(' ')[0]!;
          if (line.indent <= specs[0]!.indent) parent = name;
          else addTo(needs, parent, name);
        }
        const gems = specs
          .filter(({ indent }) => indent <= specs[0]!.indent)
          .map((line) => {
            const [, name, version, platform = 'ruby'] = SPEC.exec(line.text) ?? [];
            if (!name || !version)
              throw new TareError(
                'a line under "specs:" is not a gem and its version; its indentation may have been lost',
              );
            return [`${name} ${version}`, { name, version, platform }] as const;
          });
        const builds = groupedBy(gems, ([id]) => id);
        // Only the first remote is the source. The revision stands for a branch, a tag or a ref.
        const options = lines
          .slice(0, lines.length - specs.length - 1)
          .map((line) => line.text)
          .filter((line) => line !== `remote: ${url}` && !/^(?:revision|branch|tag|ref):/.test(line));
        // A version stands once for each platform.
        return [...new Map(gems)].map(([id, { platform: _, ...gem }]): LockEntry => {
          const platforms = builds.get(id)!.map(([, each]) => each.platform);
          const hashes = (sums.get(id) ?? []).flatMap(([, , , platform = 'ruby', sum]) =>
            parseHashes(sum!).map((hash) => ({ ...hash, platform })),
          );
          const terms = [
            ...termsOf(options, ['source']),
            ...termsOf(platforms, ['platform'], { kind: 'choice', about: gem.name }),
          ];
          return { ...gem, source, hashes, platforms, terms, node: gem.name, direct: direct.has(gem.name) };
        });
      });
    // Only the Gemfile, which is a program, knows the groups.
    const roots = asked.flatMap((name) => (name ? { name, node: name, dev: null } : []));
    const terms = sections
      .filter(({ title }) => !READ_SECTIONS.has(title))
      .flatMap(({ title, lines }) =>
        termsOf(
          lines.map((line) => line.text),
          [title],
          { kind: CHOICES.has(title) ? 'choice' : undefined },
        ),
      );
    return { entries, terms, graph: { roots, needs } };
  },
};

export const gemLockFormats = [gemfileLock];
