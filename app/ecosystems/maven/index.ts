import type { Archive } from '../../core/archive/entry';
import type { Ecosystem } from '../ecosystem';
import { manifestText } from '../roots';
import { compareMavenVersions, isPrerelease } from './versions';

/** A sources jar may have no META-INF at all, but its files lie where their packages say. */
function isJar({ format, entries }: Archive): boolean {
  if (format !== 'zip') return false;
  if (entries.some(({ path }) => path === 'META-INF/MANIFEST.MF' || path.startsWith('META-INF/maven/'))) return true;
  const source = entries.find(({ path }) => /\/[^/]+\.(?:java|kt|scala)$/.test(path));
  const declared = source && /^package\s+([\w.]+)/m.exec(manifestText(source))?.[1];
  return Boolean(declared && source.path.startsWith(`${declared.replaceAll('.', '/')}/`));
}

export const maven: Ecosystem = {
  id: 'maven',
  title: 'Maven',
  recognise(archive) {
    if (!isJar(archive)) return null;
    // With several, the jar has others shaded into it, and nothing in it says which is its own.
    const [own, ...others] = archive.entries.filter(({ path }) =>
      /^META-INF\/maven\/[^/]+\/[^/]+\/pom\.properties$/.test(path),
    );
    const text = others.length > 0 ? '' : manifestText(own);
    const [group, artifact, version] = ['groupId', 'artifactId', 'version'].map(
      (key) => new RegExp(`^${key}\\s*=\\s*(\\S+)`, 'm').exec(text)?.[1],
    );
    const isSources = !archive.entries.some(({ path }) => path.endsWith('.class'));
    const notes = [
      ...archive.notes,
      ...(isSources
        ? [
            'This is the sources jar. What runs is the binary jar, and nothing proves that it was built from these files.',
          ]
        : []),
    ];
    return {
      name: group && artifact ? `${group}:${artifact}` : null,
      version: version ?? null,
      mayBeAnothers: true,
      place: (name) => name,
      archive: { ...archive, notes },
    };
  },
  compareVersions: compareMavenVersions,
  isPrerelease,
  registry: async () => (await import('./registry')).mavenRegistry,
  manifest: async (...args) => (await import('./manifest')).mavenManifest(...args),
  sourceRules: async () => (await import('./source')).mavenSource,
  manifestName: /^(?:pom\.xml|.*\.(?:gradle|pom))$/,
  runtime: {
    name: 'Java',
    field: 'Java version',
    lowest: (release) => release.replace(/^1[._](?=\d)/, ''),
    ofProject: [
      ...['maven\\.compiler\\.release', 'release', 'maven\\.compiler\\.target', 'target', 'java\\.version'].map(
        (tag) => ({
          file: 'pom.xml',
          pattern: new RegExp(`<${tag}>\\s*([\\d.]+)\\s*<`),
        }),
      ),
      ...[
        /(?:options\.release|targetCompatibility)(?:\.set)?[ =("']{1,6}(?:JavaVersion\.VERSION_)?(\d[\d._]*)/,
        /sourceCompatibility[ =("']{1,6}(?:JavaVersion\.VERSION_)?(\d[\d._]*)/,
        /(?:JavaLanguageVersion\.of|jvmToolchain)\(["']?(\d+)/,
      ].flatMap((pattern) => ['build.gradle', 'build.gradle.kts'].map((file) => ({ file, pattern }))),
    ],
  },
  project: {
    // A parent POM sets versions for its modules, and a catalog for the build whose `gradle` folder holds it.
    servesBelow: (path) => /^(.*?)(?:pom\.xml|gradle\/[^/]+\.versions\.toml)$/.exec(path)?.[1],
    lockFormats: async () => (await import('./lockfiles')).mavenLockFormats,
    installFiles: async () => (await import('./install-files')).mavenInstallFiles,
    lockfileName: /^(?:[a-z]+-)?gradle\.lockfile$/,
    looksLocked: (_, start) => /^# This is a Gradle generated file/m.test(start),
  },
};
