import { type Dependency, lineAt } from '../manifest';
import { elementsAt, parseXml, textAt } from '../xml';

const SCOPES: Record<string, string> = { compile: 'runtime', runtime: 'runtime', test: 'dev' };

/** A POM's own dependencies. A version that only its parent knows is `*`, or stays a `${property}`. */
export function pomDependencies(text: string): Omit<Dependency, 'path'>[] {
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
