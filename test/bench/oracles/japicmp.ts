import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { scratchFolder } from '../../fixtures/scratch';
import { TOOLS, keptAnswer, output } from './kept';

function jarOf(coordinates, classifier = '') {
  const [, artifact, version] = coordinates.split(':');
  const path = join(TOOLS, `${artifact}-${version}${classifier && `-${classifier}`}.jar`);
  if (!existsSync(path))
    output('mvn', [
      '-q',
      'dependency:copy',
      `-Dartifact=${coordinates}:jar${classifier && `:${classifier}`}`,
      `-DoutputDirectory=${TOOLS}`,
    ]);
  return path;
}

const simple = (type) => type.split(/[.$](?!\.)/).at(-1);
const within = (node, ...names) =>
  names.reduce((nodes, name) => nodes.flatMap((each) => each.children.filter((child) => child.name === name)), [node]);
const hasOwnBreak = (node) =>
  within(node, 'compatibilityChanges', 'compatibilityChange').some(
    ({ attribs }) => attribs.binaryCompatible === 'false' || attribs.sourceCompatible === 'false',
  );

/** japicmp overlooks much that comes by inheritance. These are the symbols that javac sees lose something, or demand more. */
function worseForJavac(files) {
  const [before, after] = files.map(
    (file) => new Set(output('java', [join(import.meta.dirname, 'Members.java'), file]).split('\n')),
  );
  const only = (lines, others, kind) => [...lines].filter((line) => line.startsWith(kind) && !others.has(line));
  return [...only(before, after, 'has'), ...only(after, before, 'demands')].map((line) => line.split('\t')[1]);
}

/** The two jars, and the classes and members that japicmp calls incompatible in source or in binary form. */
export function askJapicmp(name, versions) {
  return keptAnswer(`japicmp ${name} ${versions}`, () => {
    const files = versions.map((version) => jarOf(`${name}:${version}`));
    const xml = join(scratchFolder(), 'report.xml');
    const tool = jarOf('com.github.siom79.japicmp:japicmp:0.23.1', 'jar-with-dependencies');
    output('java', [
      '-jar',
      tool,
      '-o',
      files[0],
      '-n',
      files[1],
      '--only-modified',
      '--ignore-missing-classes',
      '-x',
      xml,
    ]);
    const classes = DomUtils.getElementsByTagName('class', parseDocument(readFileSync(xml, 'utf8'), { xmlMode: true }));
    const incompatible = classes.flatMap((type) => {
      const owner = type.attribs.fullyQualifiedName.replaceAll('$', '.');
      if (type.attribs.changeStatus === 'NEW') return [];
      if (type.attribs.changeStatus === 'REMOVED') return owner;
      const parameters = (member) =>
        within(member, 'parameters', 'parameter')
          .map(({ attribs }) => simple(attribs.type))
          .join(', ');
      const supertypes = [...within(type, 'superclass'), ...within(type, 'interfaces', 'interface')];
      return [
        ...([type, ...supertypes].some(hasOwnBreak) ? [owner] : []),
        ...within(type, 'fields', 'field')
          .filter(hasOwnBreak)
          .map(({ attribs }) => `${owner}.${attribs.name}`),
        ...[...within(type, 'methods', 'method'), ...within(type, 'constructors', 'constructor')]
          .filter(hasOwnBreak)
          .map((member) => `${owner}.${simple(member.attribs.name)}(${parameters(member)})`),
      ];
    });
    return { files, incompatible: [...new Set(incompatible)], changed: worseForJavac(files) };
  });
}
