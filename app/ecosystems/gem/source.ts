import { tableIn, textIn } from '../manifest';
import { manifestText } from '../roots';
import { type SourceRules, packedUnless, unnamedIn } from '../source-rules';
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
    const claims = [...dependencies.map(({ name }) => name), ...fields.get('extensions')!.parts.keys()];
    return packedUnless(unnamedIn(manifests, claims), 'The gemspec names each of its dependencies and extensions.');
  },
};
