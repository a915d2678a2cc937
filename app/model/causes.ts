// A project's affected uses, told by what causes them.
import { gapText } from './checks';
import { groupedBy } from './multimap';
import {
  CHECKER_TITLES,
  EFFECT_WORDS,
  type Effect,
  type ProjectImpact,
  type Use,
  affectedUses,
  dynamicLoadText,
  effectText,
  impactSentence,
  placeInProject,
  rankOfEffect,
  reachSentence,
  unreadText,
} from './project';
import { formatCount, listedFew, plural } from './wording';

export interface Cause {
  effect: Effect;
  text: string;
  uses: Use[];
}

/** The worst first, and of those the one with the most places. */
export function causesOf(uses: readonly Use[]): Cause[] {
  return [...groupedBy(uses, (use) => `${use.effect} ${effectText(use)}`).values()]
    .map((own) => ({ effect: own[0]!.effect, text: effectText(own[0]!), uses: own }))
    .toSorted((a, b) => rankOfEffect(a.effect) - rankOfEffect(b.effect) || b.uses.length - a.uses.length);
}

/** `The namespace JSX is gone: 6 places` */
export const causeTitle = ({ text, uses }: Cause) =>
  uses.length > 1 ? `${text}: ${plural(uses.length, 'place')}` : text;

export const placesOf = ({ uses }: Cause) => [...new Set(uses.map(placeInProject))];

/** Who judged the uses, in one sentence. Null where no checker was asked. */
export function checkerSentence({ checker }: ProjectImpact): string | null {
  if (!checker) return null;
  if (checker.status === 'done')
    return `${CHECKER_TITLES[checker.name!]} checked your code with the old and with the new install.`;
  const reason = checker.reason!.replace(/\.$/, '');
  return checker.status === 'failed' ? `The checker failed: ${reason}. Only Tare's own reading answers.` : `${reason}.`;
}

export const checkerGaps = ({ checker }: ProjectImpact): string[] =>
  checker?.status === 'done' ? checker.gaps.map((gap) => `not checked: ${gapText(gap)}`) : [];

interface LineOptions {
  /** Of each kind of line. */
  limit?: number;
  /** The checker's own words are only for a terminal. */
  isTerminal?: boolean | undefined;
}

const MESSAGE_LINES = 4;
const DECLARATION_LINES = 6;

/** The start of what the checker itself said. */
export const messageLines = ({ uses: [first] }: Cause) => first!.checkerMessage?.split('\n', MESSAGE_LINES) ?? [];

function causeLines(cause: Cause, { limit = Infinity, isTerminal }: LineOptions): string[] {
  const [{ checker, errorCode, declaration }] = cause.uses as [Use];
  const word = EFFECT_WORDS[cause.effect];
  if (!checker) return cause.uses.map((use) => `${placeInProject(use)}: ${word}: ${cause.text}`);
  return [
    `${word}: ${causeTitle(cause)} (${errorCode})`,
    ...(isTerminal ? messageLines(cause).map((line) => `  ${line}`) : []),
    `  at ${listedFew(placesOf(cause), limit)}`,
    ...(cause.effect === 'deprecated' ? [] : (declaration?.lines ?? []))
      .slice(0, DECLARATION_LINES)
      .map(({ sign, text }) => `  ${sign} ${text}`),
  ];
}

/** "Your code" as lines of text. */
export function impactLines(impact: ProjectImpact, options: LineOptions = {}): string[] {
  const { uses, unread, reach, notes } = impact;
  const { limit = Infinity } = options;
  const firstOf = <Item>(items: Item[], linesOf: (item: Item) => string | string[]) => [
    ...items.slice(0, limit).flatMap(linesOf),
    ...(items.length > limit ? [`And ${formatCount(items.length - limit)} more.`] : []),
  ];
  const entries = causesOf(affectedUses(impact)).flatMap((cause) =>
    cause.uses[0]!.checker ? cause : cause.uses.map((use) => ({ ...cause, uses: [use] })),
  );
  const judge = checkerSentence(impact);
  return [
    impactSentence(impact),
    ...firstOf(entries, (cause) => causeLines(cause, options)),
    ...firstOf(unread, unreadText),
    ...firstOf(checkerGaps(impact), String),
    ...(reach?.running && uses.length > 0 ? [reachSentence(reach)] : []),
    ...firstOf(reach?.dynamic ?? [], dynamicLoadText),
    ...(judge === null ? [] : [judge]),
    ...notes,
  ];
}
