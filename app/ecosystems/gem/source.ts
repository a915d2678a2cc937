import picomatch from 'picomatch';
import { tableIn, textIn } from '../manifest';
import { manifestText } from '../roots';
import { type SourceRules, packedUnless, stringsOfSetting } from '../source-rules';
import { METADATA, gemManifest, parseSpecification } from './manifest';

export const gemSource: SourceRules = {
  claims({ entries }) {
    const { metadata, homepage } = parseSpecification(manifestText(entries.get(METADATA)));
    return { address: textIn(tableIn(metadata).source_code_uri) ?? textIn(homepage) ?? null };
  },
  manifestPaths: /\.gemspec$/,
  declares: (text, name) => [...text.matchAll(/\.name\s*=\s*["']([^"']*)/g)].some(([, each]) => each === name),
  checkPacked(entry, { entries, manifests }) {
    if (entry.path !== METADATA) return null;
    const { dependencies, fields } = gemManifest(entries);
    const gemspec = manifests
      .filter(({ folder }) => folder === manifests[0]!.folder)
      .map(({ text }) => text)
      .join('\n');
    // In `%w[a b].each { |name| spec.add_dependency name }`, the names stand before the setting.
    const looped = gemspec.replace(/(%w[[(][^[\]()]*[\])])\.each\b[^|]{0,20}\|\w+\|\s*(\w+\.\w+)/g, '$2 $1');
    const named = (setting: RegExp) => stringsOfSetting(looped, setting);
    const [runtime, development] = [named(/^add_(?:runtime_)?dependency$/), named(/^add_development_dependency$/)];
    const extensions = named(/^extensions$/)
      .filter(Boolean)
      .map((glob) => picomatch(glob));
    const strangers = [
      ...dependencies.flatMap(({ name, scope }) =>
        runtime.includes(name) || (scope === 'dev' && development.includes(name)) ? [] : name,
      ),
      ...[...fields.get('extensions')!.parts.keys()].filter((path) => !extensions.some((matches) => matches(path))),
    ];
    return packedUnless(strangers, 'The gemspec names each of its dependencies and extensions.');
  },
};
