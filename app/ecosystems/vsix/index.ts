import type { Ecosystem } from '../ecosystem';
import { findEntry, manifestText } from '../roots';
import { SEMVER } from '../versions';

export const vsix: Ecosystem = {
  id: 'vsix',
  title: 'VSIX',
  async recognise(archive) {
    const manifest = archive.format === 'zip' && findEntry(archive, 'extension.vsixmanifest');
    if (!manifest) return null;
    const { elementsAt, parseXml } = await import('../xml');
    const { Id, Publisher, Version } =
      elementsAt(parseXml(manifestText(manifest)), 'Metadata/Identity')[0]?.attribs ?? {};
    return {
      name: Id ? [Publisher, Id].filter(Boolean).join('.') : null,
      version: Version ?? null,
      place: (name) => name,
    };
  },
  ...SEMVER,
};
