// Maven has no lockfile, and most Gradle builds have none. Their POMs and catalogs state the versions.
import { parse } from 'smol-toml';
import { type Declaration, type InstallFile, type InstallFileContents, type Term, termsOf } from '../install-terms';
import { entriesOf, tableIn, textIn } from '../manifest';
import { type XmlElement, elementText, elementsAt, parseXml, textAt } from '../xml';

const MAX_PROPERTY_DEPTH = 8;
const MAX_VALUE_LENGTH = 1000;
const PLUGINS = ['build/plugins/plugin', 'build/pluginManagement/plugins/plugin', 'reporting/plugins/plugin'];
const DEPENDENCIES = ['dependencies/dependency', 'dependencyManagement/dependencies/dependency'];

const lowestOf = (range: string) => /^[[(]?\s*(\d[\w.-]*)(?:$|[,\]])/.exec(range)?.[1];

function readPom(text: string): InstallFileContents {
  const project = parseXml(text);
  const holders = [project, ...elementsAt(project, 'profiles/profile')];
  const inAll = (paths: string[], within = holders) =>
    within.flatMap((holder) => paths.flatMap((path) => elementsAt(holder, path)));
  const properties = inAll(['properties'])
    .flatMap(({ children }) => children)
    .filter((child): child is XmlElement => 'attribs' in child);
  const values = new Map(properties.toReversed().map((each) => [each.name, elementText(each)]));
  const used = new Set<string>();
  const expanded = (value: string, depth = 0): string =>
    value.slice(0, MAX_VALUE_LENGTH).replace(/\$\{([^}]+)\}/, (whole, name: string) => {
      used.add(name);
      return values.has(name) && depth < MAX_PROPERTY_DEPTH ? expanded(values.get(name)!, depth + 1) : whole;
    });
  const plugins = inAll(PLUGINS);
  const processors = inAll(['configuration/annotationProcessorPaths/path', ...DEPENDENCIES], plugins);
  const elements = [...inAll([...DEPENDENCIES, 'parent', 'build/extensions/extension']), ...plugins, ...processors];
  const ownGroup = textAt(project, 'groupId') ?? textAt(project, 'parent/groupId');
  const declarations = elements.flatMap((element): Declaration[] => {
    const value = (key: string) => expanded((textAt(element, key) ?? '').replace('${project.groupId}', ownGroup ?? ''));
    const group = value('groupId') || 'org.apache.maven.plugins';
    const [name, range, path] = [`${group}:${value('artifactId')}`, value('version') || '*', value('systemPath')];
    // Without a version, a plugin is the one that Maven or the parent chooses.
    if (range.startsWith('${project.') || (range === '*' && element.name === 'plugin')) return [];
    const source = path ? ({ kind: 'path', url: path } as const) : undefined;
    return [{ name, range, lowest: lowestOf(range), dev: value('scope') === 'test', source, locked: 'never' }];
  });
  const repositories = inAll(['repositories/repository', 'pluginRepositories/pluginRepository']);
  // A property that this POM does not use may set a version in its parent or in a module, and so may a profile's.
  const versions = properties.filter(
    (each) =>
      /version$/i.test(each.name) &&
      !/^(?:java|maven\.compiler|project)\b/.test(each.name) &&
      (!used.has(each.name) || values.get(each.name) !== elementText(each)),
  );
  return {
    name: `${ownGroup}:${textAt(project, 'artifactId')}`,
    declarations,
    terms: [
      ...repositories.map((each): Term => ({
        path: [each.name],
        value: expanded(textAt(each, 'url') ?? ''),
        kind: 'source',
      })),
      ...versions.map((each): Term => ({
        path: ['properties', each.name],
        value: elementText(each),
        kind: 'override',
      })),
    ],
  };
}

function readCatalog(text: string): InstallFileContents {
  const { versions, libraries, plugins, bundles } = parse(text);
  const used = new Set<unknown>();
  const versionIn = (value: unknown, isNamed = false): string => {
    const { ref, strictly, require, prefer } = tableIn(value);
    if (ref === undefined || isNamed) return textIn(value) ?? textIn(strictly ?? require ?? prefer) ?? '*';
    used.add(ref);
    return versionIn(tableIn(versions)[String(ref)], true);
  };
  const declared = (name: string, range: string): Declaration => ({
    name,
    range,
    lowest: lowestOf(range),
    dev: null,
    locked: 'never',
  });
  const declarations = [
    ...entriesOf(libraries).map(([, value]) => {
      const { module = textIn(value), group, name, version } = tableIn(value);
      const [owner, artifact, stated] = (textIn(module) ?? `${String(group)}:${String(name)}`).split(':');
      return declared(`${owner}:${artifact}`, stated ?? versionIn(version));
    }),
    ...entriesOf(plugins).map(([, value]) => {
      const [id, stated] = String(tableIn(value).id ?? value).split(':');
      return declared(`${id}:${id}.gradle.plugin`, stated ?? versionIn(tableIn(value).version));
    }),
  ];
  // A build script may read any of the others.
  const others = entriesOf(versions).filter(([key]) => !used.has(key));
  return {
    declarations,
    terms: termsOf({ versions: Object.fromEntries(others), bundles }, [], { kind: 'choice' }),
  };
}

export const mavenInstallFiles: InstallFile[] = [
  { path: /(?:^|\/)pom\.xml$/, read: readPom },
  { path: /\.versions\.toml$/, read: readCatalog },
];
