import { unescape } from 'node:querystring';
import type { Ecosystem } from '../ecosystem';
import { manifestText } from '../roots';
import { SEMVER } from '../versions';

export const nuget: Ecosystem = {
  id: 'nuget',
  title: 'NuGet',
  async recognise({ format, entries }) {
    const manifest = format === 'zip' && entries.find(({ path }) => /^[^/]+\.nuspec$/i.test(path));
    if (!manifest) return null;
    const { parseXml, textAt } = await import('../xml');
    const root = parseXml(manifestText(manifest));
    // Its names are percent-encoded.
    return {
      name: textAt(root, 'metadata/id') ?? null,
      version: textAt(root, 'metadata/version') ?? null,
      place: unescape,
    };
  },
  ...SEMVER,
  manifestName: /\.nuspec$/,
};
