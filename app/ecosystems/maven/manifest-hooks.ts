// What Java and its tools load from a jar without being asked.
import type { Entry } from '../../archive/entry';
import type { Hook } from '../manifest';
import { manifestText } from '../roots';

export const PROCESSORS = 'META-INF/services/javax.annotation.processing.Processor';
export const JAR_MANIFEST = 'META-INF/MANIFEST.MF';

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
export function jarAttribute(entries: Map<string, Entry>, name: string): string | undefined {
  const text = manifestText(entries.get(JAR_MANIFEST)).replace(/\r?\n /g, '');
  return new RegExp(`^${name}: (.*)`, 'im').exec(text)?.[1]?.trim();
}

export const filesOfClass = (name: string, entries: Map<string, Entry>): string[] =>
  ['class', 'java', 'kt', 'scala', 'groovy']
    .map((ending) => `${name.replaceAll('.', '/')}.${ending}`)
    .filter((path) => entries.has(path));

export function jarHooks(entries: Map<string, Entry>): { hooks: Hook[]; installScripts: string[] } {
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
