// The changed lines that most likely fix an advisory.
import type { Comparison } from '../../core/comparison';
import type { FixPlace } from '../../model/advisories';
import type { ReleaseNote } from '../../model/release-notes';
import { analyse } from '..';
import { type Edit, editsOf } from './edits';
import { type Ranked, type Sought, rankEdits } from './rank';

export type { Sought };

/** An edit of the one release that fixed an advisory, to be found again among those of a longer upgrade. */
export interface Lead extends Pick<Ranked, 'score' | 'basis'>, Pick<Edit, 'symbol'> {
  path: string;
  text: string;
}

const MAX_PLACES = 3;
/** A second place must have this much of the first one's weight. */
const MIN_SHARE = 0.7;
/** Where the fixing release itself shows nothing, only a name or a citation may point into the other releases. */
const STRONG_SCORE = 7;

async function rankerOf(comparison: Comparison, otherNotes: readonly ReleaseNote[]) {
  const [edits, { releaseNotes }] = await Promise.all([editsOf(comparison), analyse(comparison)('contents')]);
  const setting = { name: comparison.new.identity.name ?? '', notes: releaseNotes?.notes ?? otherNotes };
  return { edits, rank: (advisory: Sought, subject: string) => rankEdits(edits, advisory, { ...setting, subject }) };
}

/** `comparison` is of the fixing release with the one before it. By the id of each advisory. */
export async function leadsIn(comparison: Comparison, sought: Sought[], notes: ReleaseNote[]) {
  const { rank } = await rankerOf(comparison, notes);
  const leadOf = ({ edit, line, score, basis }: Ranked, { fixedIn }: Sought): Lead => ({
    path: edit.paths.new,
    symbol: edit.symbol,
    text: line.text,
    score,
    basis: basis.some((each) => each.startsWith(fixedIn!)) ? basis : [...basis, `${fixedIn} changed it`],
  });
  return new Map(
    sought.map((each) => [
      each.id,
      rank(each, each.fixedIn!)
        .slice(0, 2 * MAX_PLACES)
        .map((one) => leadOf(one, each)),
    ]),
  );
}

/** The line itself, wherever it has moved with its symbol, or else the symbol that later releases changed again. */
function followed({ path, symbol, text, ...lead }: Lead, edits: readonly Edit[]): Ranked[] {
  const lineIn = ({ lines }: Edit) => lines.find((line) => line.isCode && line.text === text);
  const [inFile, named] = [
    edits.filter(({ paths }) => paths.new === path),
    edits.filter((each) => symbol !== null && each.symbol === symbol),
  ];
  const same = inFile.find((each) => named.includes(each));
  const edit = (same && lineIn(same) && same) || named.find(lineIn) || inFile.find(lineIn) || same;
  return edit ? [{ ...lead, edit, line: lineIn(edit) ?? edit.lines.find(({ isCode }) => isCode)! }] : [];
}

/** By the id of each advisory. `notes` stand in for the package's own, where it has none. */
export async function fixPlacesIn(
  comparison: Comparison,
  sought: Sought[],
  notes: ReleaseNote[] = [],
  leads: ReadonlyMap<string, Lead[]> = new Map(),
): Promise<Map<string, FixPlace[]>> {
  if (sought.length === 0) return new Map();
  const { edits, rank } = await rankerOf(comparison, notes);
  const placesOf = (advisory: Sought): FixPlace[] => {
    const own = leads.get(advisory.id);
    const found = (own ?? []).flatMap((lead) => followed(lead, edits));
    const ranked =
      found.length > 0 ? found : rank(advisory, 'the upgrade').filter(({ score }) => !own || score >= STRONG_SCORE);
    return ranked
      .filter(
        ({ edit, score }, at) =>
          score >= ranked[0]!.score * MIN_SHARE && ranked.findIndex((each) => each.edit === edit) === at,
      )
      .slice(0, MAX_PLACES)
      .map(({ edit: { paths, symbol }, line: { side, line }, basis }) => ({
        side,
        path: paths[side],
        line,
        symbol,
        basis,
        reached: null,
        reachedFrom: null,
      }));
  };
  return new Map(sought.map((each) => [each.id, placesOf(each)]));
}
