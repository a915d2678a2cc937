import { textIn } from '../manifest';
import { manifestText } from '../roots';
import { type SourceRules, UNCHECKED, packedUnless } from '../source-rules';
import { parseXml, textAt } from '../xml';

const POM = /^META-INF\/maven\/[^/]+\/[^/]+\/pom\.xml$/;
const LISTS = /^META-INF\/(?:maven\/[^/]+\/[^/]+\/pom\.properties|DEPENDENCIES|INDEX\.LIST)$/;
const STARTS_CODE = /^(?:(?:Main|Premain|Agent|Launcher-Agent)-Class|Class-Path):(.*)/gim;

/** What a POM or a Gradle script says to people. */
const PROSE = /<!--(?:(?!-->)[^])*|<(description|name)>[^<]*<\/\1>|^[ \t]*(?:\/\/|\/?\*|description\b).*/gm;

const wordsOf = (text: string) => text.match(/[\w.-]+/g) ?? [];

export const mavenSource: SourceRules = {
  claims({ entries, origin }) {
    const packed = [...entries.values()].find(({ path }) => POM.test(path));
    const project = parseXml(textIn(origin?.manifest?.pom) ?? manifestText(packed));
    const address = textAt(project, 'scm/connection') ?? textAt(project, 'scm/url');
    const tag = textAt(project, 'scm/tag') ?? null;
    const isCommit = /^[\da-f]{40}$/.test(tag ?? '');
    return {
      address: address?.replace(/^scm:git:/, '') ?? null,
      recorded: isCommit ? { commit: tag!, where: 'the POM' } : null,
      tag: isCommit || tag === 'HEAD' ? null : tag,
    };
  },
  manifestPaths: /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
  declares: (text, name) => textAt(parseXml(text), 'artifactId') === name.split(':')[1],
  isRearranged: () => true,
  sourcePathOf: (path) => (POM.test(path) ? 'pom.xml' : /^META-INF\/((?:LICENSE|NOTICE|README)[^/]*)$/.exec(path)?.[1]),
  checkPacked(entry, { manifests }) {
    if (LISTS.test(entry.path)) return UNCHECKED;
    if (entry.path !== 'META-INF/MANIFEST.MF') return null;
    const started = [
      ...manifestText(entry)
        .replace(/\r?\n /g, '')
        .matchAll(STARTS_CODE),
    ].map(([, value]) => value!.trim());
    const named = new Set(manifests.flatMap(({ text }) => wordsOf(text.replace(PROSE, ''))));
    const strangers = started.filter((value) => !wordsOf(value).every((word) => named.has(word)));
    return packedUnless(strangers, 'It starts no class that the build does not name.');
  },
};
