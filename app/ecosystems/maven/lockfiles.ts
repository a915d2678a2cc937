import { TareError } from '../../model/errors';
import { FROM_REGISTRY, type LockFormat } from '../lock-format';

/** `group:artifact:version=configurations`. Before Gradle 7, each configuration had a file, and no line an `=`. */
const LINE = /^([\w.-]+:[\w.-]+):([\w.+-]+)(=[\w.,-]+)?$/;

const gradleLockfile: LockFormat = {
  fileName: 'gradle.lockfile',
  ecosystem: 'maven',
  recognise: ({ text }) => /^[ \t]*(?:# This is a Gradle generated file|[\w.-]+:[\w.-]+:[\w.+-]+=\w)/m.test(text),
  read({ text }) {
    const lines = text.split('\n').map((line) => line.trim());
    const entries = lines.flatMap((line, at) => {
      if (/^(?:#|empty=|$)/.test(line)) return [];
      const [, name, version, configurations] = LINE.exec(line) ?? [];
      if (!name || !version) throw new TareError(`line ${at + 1} is not a module and its version`);
      const dev = configurations?.split(',').every((each) => /^=?test|Test/.test(each));
      return [{ name, version, dev, direct: null, hashes: [], source: FROM_REGISTRY }];
    });
    if (lines.some((line) => LINE.exec(line)?.[3]) && !lines.some((line) => line.startsWith('empty=')))
      throw new TareError('it is cut short: Gradle ends it with an "empty=" line');
    return { entries, gaps: ["the repositories in Gradle's build scripts are not read; Maven's are asked"] };
  },
};

export const mavenLockFormats = [gradleLockfile];
