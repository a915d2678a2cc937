import type { Entry } from '../../core/archive/entry';
import type { RegistryManifest } from '../../model/artifact';
import { shortened } from '../../model/shortened';
import type { Disagreement } from '../ecosystem';
import { entriesOf, lineOfNeedles } from '../manifest';
import { manifestText } from '../roots';

/** What npm acts on. It tidies the other fields as it publishes. */
const TRUSTED = { scripts: /^(?:pre|post)?install$/, dependencies: /./, optionalDependencies: /./ };

const shown = (value: unknown) => (value === undefined ? 'nothing' : shortened(String(value)));

/** Where the registry's manifest and the archive's differ. */
export function disagreements(entries: Map<string, Entry>, stated: RegistryManifest): Disagreement[] {
  const text = manifestText(entries.get('package.json'));
  const packed = JSON.parse(text) as Record<string, unknown>;
  const table = (manifest: Record<string, unknown>, field: string) => {
    // npm copies optional dependencies among the others, and adds the script that a binding.gyp implies.
    const all = [
      ...entriesOf(manifest[field]),
      ...(field === 'dependencies' ? entriesOf(manifest.optionalDependencies) : []),
    ];
    return new Map(all.filter(([, value]) => !(value === 'node-gyp rebuild' && entries.has('binding.gyp'))));
  };
  const spelt = (value: unknown) =>
    String(value)
      .trim()
      .replace(/^\*$|^(?:\.\/)?node_modules\/\.bin\/|^github:/, '');
  const named =
    stated.name === undefined || stated.name === packed.name
      ? []
      : [['name', 'name', stated.name, packed.name] as [string, string, unknown, unknown]];
  const tables = Object.entries(TRUSTED).flatMap(([field, wanted]) => {
    const [theirs, ours] = [table(stated, field), table(packed, field)];
    // A mirror may leave out every script.
    if (field === 'scripts' && stated.scripts === undefined) return [];
    const keys = [...new Set([...theirs.keys(), ...ours.keys()])].filter(
      (key) => wanted.test(key) && spelt(theirs.get(key)) !== spelt(ours.get(key)),
    );
    return keys.map((key): [string, string, unknown, unknown] => [field, key, theirs.get(key), ours.get(key)]);
  });
  return [...named, ...new Map(tables.map((each) => [each[1], each])).values()].map(([field, key, theirs, ours]) => ({
    key: JSON.stringify([field, key, theirs, ours]),
    path: 'package.json',
    line: lineOfNeedles(text, `"${field}"`) ?? 1,
    message: `For ${key} in ${field}, the registry lists ${shown(theirs)} and the archive ${shown(ours)}; npm may act on either.`,
  }));
}
