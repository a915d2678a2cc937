import { gt, lt, valid } from '@renovatebot/ruby-semver';
import type { Ecosystem } from '../ecosystem';
import { findEntry } from '../roots';
import { versionOrder, withoutIdleZeros } from '../versions';

export const gem: Ecosystem = {
  id: 'gem',
  title: 'RubyGems',
  noun: 'a Ruby gem',
  async recognise(archive) {
    const [metadata, data] = ['metadata.gz', 'data.tar.gz'].map((name) => findEntry(archive, name));
    return archive.format === 'tar' && metadata && data
      ? (await import('./layout')).gemLayout(archive, metadata, data)
      : null;
  },
  compareVersions: versionOrder(valid, (a, b) => Number(gt(a, b)) - Number(lt(a, b))),
  isPrerelease: (version) => /[a-z]/i.test(version),
  versionKey: withoutIdleZeros,
  registry: async () => (await import('./registry')).gemRegistry,
  manifest: async (entries) => (await import('./manifest')).gemManifest(entries),
  sourceRules: async () => (await import('./source')).gemSource,
  manifestName: /^(?:Gemfile|gem-metadata\.yaml|.*\.gemspec)$/,
  project: {
    lockFormats: async () => (await import('./lockfiles')).gemLockFormats,
    installFiles: async () => (await import('./install-files')).gemInstallFiles,
    lockfileName: /^(?:Gemfile\.lock|gems\.locked)$/,
    looksLocked: (_, start) => /^ {2}specs:$/m.test(start),
    configuration: ['Gemfile', 'gems.rb', '.bundle/config'],
  },
};
