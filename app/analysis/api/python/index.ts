import { plural } from '../../../model/wording';
import type { Language } from '../language';
import type { Scope } from '../surface';
import { Program } from './program';

const NOTHING: Scope = { names: () => [], find: () => undefined, doubt: () => null };

export const python: Language = {
  ecosystem: 'pypi',
  files: /\.(?:pyi?|pyx|so|pyd)$/,
  grammars: ['python'],
  surfaces(sources) {
    const [before, after] = [new Program(sources.old), new Program(sources.new)];
    const rootOf = (program: Program) => program.moduleMember('')?.resolve().scope() ?? NOTHING;
    const modules = [...after.modules.values()];
    const compiled = modules.filter((module) => module.compiled && module.paths.length === 0).length;
    const notes = [
      `Compared the public names of ${plural(modules.filter((module) => module.paths.length > 0).length, 'Python module')}.`,
    ];
    if (compiled > 0) notes.push(`${plural(compiled, 'compiled module')} without a stub could not be read.`);
    return { roots: { old: rootOf(before), new: rootOf(after) }, notes };
  },
};
