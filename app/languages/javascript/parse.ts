import type { ParserPlugin } from '@babel/parser';
import type { TSESTree } from '@typescript-eslint/types';
import { parse as meriyah } from 'meriyah';
import type { Extent } from '../positions';

export type Dialect = 'javascript' | 'typescript' | 'tsx' | 'declarations';
/** A script and a module are read differently: only in a script is `await` a name, and `<!--` a comment. */
export type Goal = 'commonjs' | 'module';

export interface Parsed {
  program: TSESTree.Program;
  comments: Extent[];
  /** False if the parser had to step over an error. */
  exact: boolean;
  /** The parser allowed for types. */
  typed: boolean;
}

const COMMON: ParserPlugin[] = [
  ['estree', { classFeatures: true }],
  'decorators',
  'decoratorAutoAccessors',
  'deferredImportEvaluation',
  'sourcePhaseImports',
];
const PLUGINS: Record<Dialect, ParserPlugin[]> = {
  javascript: [...COMMON, 'jsx', 'flow'],
  typescript: [...COMMON, 'typescript'],
  tsx: [...COMMON, 'typescript', 'jsx'],
  declarations: [...COMMON, ['typescript', { dts: true }]],
};
/** These are about what the tokens mean, and not about what the tokens are. TypeScript emits a file that has them. */
const AFTER_PARSING =
  /^(?:VarRedeclaration|ModuleExportUndefined|Duplicate\w+|UnsupportedParameterDecorator|Strict\w+|\w*Ambient\w*|Declare\w+|DeclarationMissingInitializer|InlineModuleDeclarationMustUseString|ParamDupe|RestTrailingComma|UnexpectedReservedWord)$/;

/** Both parsers have dropped the older word for an import's attributes, which Node 20 and TypeScript still take. */
const IMPORT_ASSERTION = /assert(?=\s*\{)(?<=(?:from|import)\s*["'][^"'\n]{0,500}["'][ \t]*assert)/g;

/** meriyah is about twice as fast as Babel, but knows plain JavaScript alone. */
function parsePlain(text: string, sourceType: Goal): Parsed {
  const comments: Extent[] = [];
  const program = meriyah(text, {
    sourceType,
    next: true,
    jsx: true,
    webcompat: true,
    validateRegex: false,
    ranges: { start: true, end: true },
    onComment: (_type, _text, start, end) => void comments.push({ start, end }),
  });
  return { program: program as unknown as TSESTree.Program, comments, exact: true, typed: false };
}

async function parseTyped(text: string, dialect: Dialect, sourceType: Goal): Promise<Parsed> {
  const { program, comments, errors } = (await import('@babel/parser')).parse(text, {
    sourceType,
    plugins: PLUGINS[dialect],
    errorRecovery: true,
    attachComment: false,
    locations: false,
    createImportExpressions: true,
  });
  return {
    program: program as unknown as TSESTree.Program,
    comments: [...(program.interpreter ? [program.interpreter] : []), ...(comments ?? [])] as Extent[],
    exact: (errors ?? []).every(({ reasonCode }) => AFTER_PARSING.test(reasonCode)),
    typed: true,
  };
}

/** Null for a text that is not valid for that goal. `typed` allows Flow's annotations in JavaScript. */
export async function parseFor(goal: Goal, text: string, dialect: Dialect, typed: boolean): Promise<Parsed | null> {
  const current = text.replace(IMPORT_ASSERTION, 'with  ');
  try {
    return typed ? await parseTyped(current, dialect, goal) : parsePlain(current, goal);
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  }
}
