import type { Entry } from '../../archive/entry';
import { defaultDownload } from '../defaults';
import { type Hook, type Manifest, emptyManifest, lineAt, lineOfNeedles, singleField, textIn } from '../manifest';
import type { Origin } from '../../model/artifact';
import { manifestText } from '../roots';
import { elementsAt, parseXml, textAt } from '../xml';
import { JAR_MANIFEST, PROCESSORS, filesOfClass, jarAttribute, jarHooks } from './manifest-hooks';
import { pomDependencies } from './pom';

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
