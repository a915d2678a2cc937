import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { Need, PackageFiles } from '../references';
import { filesForSpecifier } from './references';

/** At the left margin, where no `try` and no condition guards it. */
const STATIC_IMPORT =
  /^(?:(?:import|export) (?!type )[^"'\n]{0,300}?\bfrom ?|\} from |import ?|(?:(?:const|var|let) [^=\n]{1,200}= |(?:module\.)?exports[\w.]{0,80} = )?(?:\w{1,40}\()?require\()["']([^"'\n]{1,200})["'](?! ?\+)/gm;
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?[a-zA-Z\d][\w.-]*(?=\/|$)/;
/** A bundle of this kind answers `require` itself. */
const OWN_REQUIRE = /function ?\((?:require|_dereq_), ?(?:module|exports)/;
/** The program that loads the package provides these. */
const PROVIDED = /^(?:electron|vscode|atom|bun|pnpapi|react-native)$/;

export function* needsOfScript(text: string, path: string, files: PackageFiles): Generator<Need> {
  // In TypeScript an import may be of types alone.
  if (!/\.[cm]?js$/.test(path) || path.includes('node_modules/') || OWN_REQUIRE.test(text)) return;
  for (const { 1: written = '', index: at } of text.matchAll(STATIC_IMPORT)) {
    const name = PACKAGE_NAME.exec(written)?.[0];
    if (written.startsWith('.')) {
      const target = posix.join(posix.dirname(path), written);
      // An addon is built or fetched during the install.
      const isOutside = target.startsWith('..') || /\.node$|(?:^|\/)build\/(?:Release|Debug)\//.test(target);
      if (!isOutside && filesForSpecifier(files, path, written).length === 0) yield { kind: 'file', name: written, at };
    } else if (name && name !== files.name && !isBuiltin(written) && !PROVIDED.test(name)) {
      if (filesForSpecifier(files, path, written).length === 0) yield { kind: 'package', name, at };
    }
  }
}
