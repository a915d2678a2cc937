import type { Entry } from '../../core/archive/entry';
import type { Origin } from '../../model/artifact';
import { defaultDownload } from '../defaults';
import {
  type Dependency,
  type Hook,
  type Manifest,
  emptyManifest,
  lineAt,
  lineOfNeedles,
  singleField,
  textIn,
} from '../manifest';
import { manifestText } from '../roots';
import { elementsAt, parseXml, textAt } from '../xml';
import { javaReleaseOf } from './java-release';

const SCOPES: Record<string, string> = { compile: 'runtime', runtime: 'runtime', test: 'dev' };

/** A POM's own dependencies. A version that only its parent knows is `*`, or stays a `${property}`. */
function pomDependencies(text: string): Omit<Dependency, 'path'>[] {
  const project = parseXml(text);
  const property = (name: string) =>
    name.startsWith('project.')
      ? (textAt(project, name.slice(8).replaceAll('.', '/')) ?? textAt(project, `parent/${name.slice(8)}`))
      : textAt(project, `properties/${name}`);
  return elementsAt(project, 'dependencies/dependency').map((element) => {
    const value = (key: string) =>
      textAt(element, key)?.replace(/\$\{([^}]+)\}/g, (whole, name: string) => property(name) ?? whole);
    const scope = value('optional') === 'true' ? 'optional' : (SCOPES[value('scope') ?? 'compile'] ?? value('scope')!);
    return {
      name: `${value('groupId')}:${value('artifactId')}`,
      scope,
      range: value('version') ?? '*',
      remote: false,
      line: lineAt(text, element.startIndex!),
    };
  });
}

const PROCESSORS = 'META-INF/services/javax.annotation.processing.Processor';
const JAR_MANIFEST = 'META-INF/MANIFEST.MF';

const IN_COMPILER = {
  rule: 'annotation-processor',
  level: 'high',
  effect: 'runs inside the compiler of all who depend on it',
} as const;
const startedBy = (host: string) =>
  ({
    rule: 'loaded-unasked',
    level: 'medium',
    effect: `is started by ${host} when the jar is on the class path`,
  }) as const;

/** By the file that lists their classes. */
const LISTS: Record<string, Pick<Hook, 'name' | 'rule' | 'level' | 'effect'>> = {
  [PROCESSORS]: { name: 'annotation processor', ...IN_COMPILER },
  'META-INF/services/com.sun.source.util.Plugin': { name: 'compiler plugin', ...IN_COMPILER },
  'META-INF/services/org.codehaus.groovy.transform.ASTTransformation': {
    name: 'Groovy transformation',
    ...IN_COMPILER,
  },
  'META-INF/services/java.sql.Driver': { name: 'JDBC driver', ...startedBy('Java') },
  'META-INF/services/javax.servlet.ServletContainerInitializer': {
    name: 'servlet initializer',
    ...startedBy('a server'),
  },
  'META-INF/services/jakarta.servlet.ServletContainerInitializer': {
    name: 'Jakarta initializer',
    ...startedBy('a server'),
  },
  'META-INF/spring.factories': { name: 'list of Spring factories', ...startedBy('Spring') },
  'META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports': {
    name: 'auto-configuration',
    ...startedBy('Spring'),
  },
};

/** A long value goes on in lines that start with a space. */
function jarAttribute(entries: Map<string, Entry>, name: string): string | undefined {
  const text = manifestText(entries.get(JAR_MANIFEST)).replace(/\r?\n /g, '');
  return new RegExp(`^${name}: (.*)`, 'im').exec(text)?.[1]?.trim();
}

const filesOfClass = (name: string, entries: Map<string, Entry>): string[] =>
  ['class', 'java', 'kt', 'scala', 'groovy']
    .map((ending) => `${name.replaceAll('.', '/')}.${ending}`)
    .filter((path) => entries.has(path));

function jarHooks(entries: Map<string, Entry>): { hooks: Hook[]; installScripts: string[] } {
  const listed = Object.entries(LISTS).map(([path, hook]): Hook => {
    const action = manifestText(entries.get(path)).replace(/#.*/g, '').trim();
    return { ...hook, action, path, line: 1 };
  });
  const agents = ['Premain-Class', 'Agent-Class', 'Launcher-Agent-Class'].flatMap(
    (name) => jarAttribute(entries, name) ?? [],
  );
  const agent: Hook = {
    rule: 'loaded-unasked',
    name: 'Java agent',
    action: [...new Set(agents)].join(', '),
    level: 'medium',
    effect: 'can rewrite every class of a program that loads it',
    path: JAR_MANIFEST,
    line: 1,
  };
  const hooks = [...listed, agent].filter(({ action }) => action !== '');
  const compilers = hooks.filter(({ rule }) => rule === IN_COMPILER.rule).flatMap(({ action }) => action.split(/\s+/));
  return { hooks, installScripts: compilers.flatMap((name) => filesOfClass(name, entries)) };
}

/** Maven asks a dependency's own repositories for whatever that dependency needs. */
function repositoriesIn(text: string, path: string | null): Hook[] {
  const project = parseXml(text);
  const holders = [
    project,
    ...elementsAt(project, 'profiles/profile').filter((each) => elementsAt(each, 'activation').length > 0),
  ];
  return holders
    .flatMap((holder) => elementsAt(holder, 'repositories/repository'))
    .filter((element) => textAt(element, 'releases/enabled') !== 'false')
    .map((element) => ({ element, url: textAt(element, 'url') ?? '' }))
    .filter(({ url }) => URL.parse(url)?.host !== defaultDownload('pkg:maven/a/a@1').host)
    .map(({ element, url }) => ({
      rule: 'new-repository',
      name: `repository ${textAt(element, 'id') ?? url}`,
      action: url,
      level: 'medium',
      effect: "is asked for this package's dependencies",
      path,
      line: path === null ? null : lineAt(text, element.startIndex!),
    }));
}

/** Maven goes by the POM that lies beside the jar. The copy within the jar stands in for it when the jar was dropped. */
export function mavenManifest(entries: Map<string, Entry>, origin?: Origin): Manifest {
  const [packed, ...shaded] = [...entries.values()].filter(({ path }) =>
    /^META-INF\/maven\/[^/]+\/[^/]+\/pom\.xml$/.test(path),
  );
  const own = shaded.length > 0 ? undefined : packed;
  const text = textIn(origin?.manifest?.pom) ?? manifestText(own);
  const path = own && manifestText(own) === text ? own.path : null;
  const { hooks, installScripts } = jarHooks(entries);
  const processors = hooks.find((hook) => hook.path === PROCESSORS)?.action;
  const main = jarAttribute(entries, 'Main-Class');
  const hasClasses = [...entries.keys()].some((each) => each.endsWith('.class'));
  const java = javaReleaseOf(entries);
  return {
    ...emptyManifest(),
    dependencies: pomDependencies(text).map((dependency) => ({
      ...dependency,
      path,
      line: path === null ? null : dependency.line,
    })),
    hooks,
    installScripts,
    detours: repositoriesIn(text, path),
    missing:
      main && hasClasses && filesOfClass(main, entries).length === 0
        ? [{ field: 'Main-Class', target: main, path: JAR_MANIFEST, line: 1 }]
        : [],
    fields: new Map([
      ['annotation processors', singleField({ path: PROCESSORS, line: 1 }, processors)],
      [
        'Java version',
        singleField({ path: java?.path ?? null, line: null }, java ? String(java.release) : origin?.runtime),
      ],
      [
        'licence',
        singleField(
          { path, line: path === null ? null : lineOfNeedles(text, '<license>') },
          textAt(parseXml(text), 'licenses/license/name'),
        ),
      ],
    ]),
    problems: text === '' ? [{ path: null, reason: 'the jar holds no POM of its own' }] : [],
  };
}
