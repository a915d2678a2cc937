import { compileFunction } from 'node:vm';
import { hintsAt } from '../calls/table';
import { CODE, COMMENT, type Kinds, LITERAL, contextOf } from '../kinds';
import { NO_PARSE, type Reading, UNKNOWN_SYNTAX, type Unread } from '../language';
import type { LineOf } from '../positions';
import { JAVASCRIPT_CAPABILITIES } from './capabilities';
import { outlineOfProgram } from './outline';
import type { FileOutline } from './outline/model';
import { type Dialect, type Goal, type Parsed, parseFor } from './parse';
import { sketchOfSurvey } from './sketch';
import { Survey } from './survey';

/** Only a guess at which goal to try first. */
const LIKE_A_MODULE =
  /import(?<![^\n;}]import)(?:\s?[{*"']| \w+(?:,| from))|export(?<![^\n;}]export)(?:\s?[{*]| (?:default|const|function|class|declare) )/;
/** Without one of the last three, a script and a module have the same tokens. */
const SIGNS = /[\u2028\u2029]|<!--|-->|\bawait\s*\//g;

const TWO_READINGS = 'it can be read in two ways, as a script and as a module';
const OTHER: Record<Goal, Goal> = { module: 'commonjs', commonjs: 'module' };

/** The first valid reading, or else one that steps over errors. */
export async function firstParse(text: string, dialect: Dialect): Promise<(Parsed & { goal: Goal }) | null> {
  const likely = dialect !== 'javascript' || LIKE_A_MODULE.test(text) ? 'module' : 'commonjs';
  let recovered = null;
  for (const typed of dialect === 'javascript' ? [false, true] : [true]) {
    for (const goal of [likely, OTHER[likely]] as const) {
      const parsed = await parseFor(goal, text, dialect, typed);
      if (parsed?.exact) return { ...parsed, goal };
      recovered ??= parsed && { ...parsed, goal };
    }
  }
  return recovered;
}

const opensComment = (kinds: Kinds, at: number) => kinds[at] === COMMENT && kinds[at - 1] !== COMMENT;

function doubtAbout(signs: RegExpExecArray[], kinds: Kinds, other: Kinds | undefined): string | null {
  for (const { index, 0: sign } of signs) {
    const kind = kinds[index]!;
    if (sign.length === 1 && (kind & 3) !== LITERAL) return 'a Unicode line separator stands outside a string';
    if (sign.includes('--') && (opensComment(kinds, index) || (sign === '<!--' && kind === CODE)))
      return 'it has an HTML comment, which is code in a module';
    if (sign.endsWith('/') && kind === CODE && kinds[index + sign.length - 1] === CODE) return TWO_READINGS;
  }
  return other && Buffer.compare(kinds, other) !== 0 ? TWO_READINGS : null;
}

/** V8 only compiles the text here, to tell an error in it from a fault of the parsers. */
function nodeAccepts(text: string): boolean {
  try {
    compileFunction(text);
    return true;
  } catch {
    return false;
  }
}

export async function readJavaScript(
  text: string,
  lineOf: LineOf,
  dialect: Dialect,
  withLinks = false,
): Promise<Reading<FileOutline> | Unread> {
  const parsed = await firstParse(text, dialect);
  const isValid = () => dialect === 'javascript' && nodeAccepts(text);
  if (!parsed) return isValid() ? { unread: UNKNOWN_SYNTAX, stopped: true } : { unread: NO_PARSE, stopped: false };
  const survey = new Survey(text, parsed);
  const { kinds, definitions, regions } = survey;
  const signs = [...text.matchAll(SIGNS)];
  const isAmbiguous = signs.some(
    ({ index, 0: sign }) =>
      sign.length > 1 && (opensComment(kinds, index) || (sign !== '-->' && contextOf(kinds[index]!) === 'code')),
  );
  const other = isAmbiguous && (await parseFor(OTHER[parsed.goal], text, dialect, parsed.typed));
  const surveys = other && other.exact ? [survey, new Survey(text, other)] : [survey];
  const doubt = parsed.exact ? doubtAbout(signs, kinds, surveys[1]?.kinds) : NO_PARSE;
  // What runs in either reading is code.
  surveys[1]?.kinds.forEach((kind, at) => kind === CODE && (kinds[at] = CODE));
  const hasCalls = dialect !== 'declarations' && hintsAt(text, JAVASCRIPT_CAPABILITIES);
  const sketches = hasCalls ? surveys.map(sketchOfSurvey) : [];
  return {
    kinds,
    doubt,
    definitions,
    regions,
    sketches,
    outline: outlineOfProgram(text, lineOf, parsed, survey, dialect),
    links: withLinks && parsed.exact ? (await import('./clients/links')).linksOfScript(text, parsed) : undefined,
  };
}

/** The parsers also take markup and types, so they alone would find a script in a picture or in declarations. */
export async function readAsNode(text: string, lineOf: LineOf, withLinks?: boolean): Promise<Reading | Unread> {
  const isModule = async () => LIKE_A_MODULE.test(text) && (await parseFor('module', text, 'javascript', false));
  const runs = nodeAccepts(text.replace(/^\ufeff?#!/, '//')) || (await isModule());
  return runs ? readJavaScript(text, lineOf, 'javascript', withLinks) : { unread: NO_PARSE, stopped: false };
}
