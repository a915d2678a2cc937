import type { Entry } from '../../archive/entry';
import { type Hook, type Manifest, emptyManifest, lineOfNeedles, singleField, textIn } from '../manifest';
import type { Origin } from '../../model/artifact';
import { manifestText } from '../roots';
import { parseXml, textAt } from '../xml';
import { pomDependencies } from './pom';

const PROCESSORS = 'META-INF/services/javax.annotation.processing.Processor';

/** Maven goes by the POM that lies beside the jar. The copy within the jar stands in for it when the jar was dropped. */
export function mavenManifest(entries: Map<string, Entry>, origin?: Origin): Manifest {
  const [packed, ...shaded] = [...entries.values()].filter(({ path }) =>
    /^META-INF\/maven\/[^/]+\/[^/]+\/pom\.xml$/.test(path),
  );
  const own = shaded.length > 0 ? undefined : packed;
  const text = textIn(origin?.manifest?.pom) ?? manifestText(own);
  const path = own && manifestText(own) === text ? own.path : null;
  const action = manifestText(entries.get(PROCESSORS)).replace(/#.*/g, '').trim();
  const hook: Hook = {
    rule: 'annotation-processor',
    name: 'annotation processor',
    action,
    level: 'high',
    effect: 'runs inside the compiler of all who depend on it',
    path: PROCESSORS,
    line: 1,
  };
  return {
    ...emptyManifest(),
    dependencies: pomDependencies(text).map((dependency) => ({
      ...dependency,
      path,
      line: path === null ? null : dependency.line,
    })),
    hooks: action ? [hook] : [],
    fields: new Map([
      ['annotation processors', singleField(hook, action)],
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
