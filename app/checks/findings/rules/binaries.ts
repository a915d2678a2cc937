import { readSpan } from '../../../core/archive/byte-store';
import { type Entry, contentOf } from '../../../core/archive/entry';
import { diffOf } from '../../../core/diff/pair';
import { breathe } from '../../../core/pacing';
import type { ProgramFormat } from '../../../model/binaries';
import type { Level } from '../../../model/insights';
import { groupedBy } from '../../../model/multimap';
import { KIB, MAX_WHOLE_FILE_BYTES } from '../../../model/limits';
import { listed, listedFew, plural } from '../../../model/wording';
import { programFormatOf, programLinksOf } from '../../binaries/programs';
import type { FindingRule } from '../rule';
import { weighed } from '../standing';

const KINDS: Record<ProgramFormat, string> = {
  ELF: 'an ELF executable',
  'Mach-O': 'a Mach-O executable',
  PE: 'a Windows executable',
  WebAssembly: 'a WebAssembly module',
};

/** What a program can do with a function of the system. */
const ABILITIES = {
  'start programs':
    /(?:^|[^a-z\d])(?:system|popen|exec[lv]p?e?|posix_spawnp?|CreateProcess[AW]|WinExec|ShellExecute\w*)$/i,
  'use the network':
    /(?:^|[^a-z\d])(?:connect|getaddrinfo|gethostbyname|WinHttpOpen|InternetOpen\w*|URLDownloadToFile\w*|curl_easy_perform)$/i,
};

const formatOf = (entry: Entry | null) => entry && programFormatOf(readSpan(contentOf(entry), 0, 4 * KIB));
const importsOf = (entry: Entry) => [
  ...(programLinksOf(readSpan(contentOf(entry), 0, MAX_WHOLE_FILE_BYTES))?.imports ?? []),
];

/** Each ability that a program has gained, with the imports that give it. */
function gainsOf(before: Entry, after: Entry): string[] {
  const imports = importsOf(after);
  return Object.entries(ABILITIES).flatMap(([ability, pattern]) => {
    const names = imports.filter((name) => pattern.test(name));
    const isNew = names.length > 0 && !importsOf(before).some((name) => pattern.test(name));
    return isNew ? `${ability} (${listedFew(names)})` : [];
  });
}

export const binaries: FindingRule = {
  looksFor: 'executables that are new or changed, told by their content, and what they newly import',
  start: ({ comparison, isFirstVersion, report }) => ({
    async finish() {
      const added: { path: string; format: ProgramFormat; level: Level }[] = [];
      for (const pair of comparison.pairs) {
        if (pair.sameBytes || !diffOf(pair).binary) continue;
        await breathe();
        const format = formatOf(pair.new);
        if (!format) continue;
        const level = () => weighed(comparison, pair.path, 'medium');
        if (!formatOf(pair.old)) {
          added.push({ path: pair.path, format, level: await level() });
          continue;
        }
        const gains = gainsOf(pair.old!, pair.new!);
        if (gains.length === 0) report('changed-executable', 'low', pair, 'An executable has changed.');
        else
          report('changed-executable', await level(), pair, `An executable has changed, and can now ${listed(gains)}.`);
      }
      const adjective = isFirstVersion ? '' : 'new ';
      for (const [level, files] of groupedBy(added, (each) => each.level)) {
        const formats = [...new Set(files.map(({ format }) => format))];
        const message =
          files.length > 1
            ? `${plural(files.length, `${adjective}file`)} are compiled programs (${listed(formats)}).`
            : `This ${adjective}file is ${KINDS[formats[0]!]}.`;
        report('new-executable', level, files, message);
      }
    },
  }),
};
