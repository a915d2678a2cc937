import type { Origin } from '../../app/model/artifact';
import { NO_SOURCE, publishedSource } from '../../app/model/published-source';
import { SIDES, type Side, type Sides } from '../../app/model/report';
import type { Source, Wanted } from '../../app/model/source';
import { visible } from '../../app/model/wording';
import { call } from '../bridge';
import { openModel } from '../comparison/model';
import { type ComparisonState, useComparison } from '../comparison/store';
import { showError, showNotice, whileShowing } from '../shell/notices';
import { compare } from '../shell/screens';

/** The published version on one side, as far as it is known; null for a local side or for nothing. */
export function wantedOn({ sources, sides }: Pick<ComparisonState, 'sources' | 'sides'>, side: Side): Wanted | null {
  const [source, origin] = [sources?.[side], sides?.[side].origin];
  if (source?.kind === 'published') return source;
  if (!origin) return null;
  const { ecosystem, name, version, variant, file } = origin;
  return { ecosystem, name, version, file: variant === null ? undefined : file };
}

/** A side whose file nobody chose takes the one most like the other side's. If that is another one now, it says so. */
function tellIfFollowed(side: Side, before: Origin): void {
  const stop = useComparison.subscribe(({ sides }) => {
    if (!sides) return;
    stop();
    const now = sides[side].origin;
    if (!now || now.file === before.file) return;
    const { ecosystem, name, version, file } = before;
    const run = () => changeSides({ [side]: { ecosystem, name, version, file } }).catch(showError);
    const message = `The ${side} side is now ${now.variant}, to match.`;
    showNotice({ kind: 'info', message, action: { label: `Keep ${visible(before.variant ?? file)}`, run } });
  });
}

/** Shows other versions or files. Null is nothing. A side keeps the kind of file that was chosen for it, or says that it cannot. */
export async function changeSides(changes: Partial<Sides<Wanted | null>>): Promise<void> {
  const state = useComparison.getState();
  const lost: string[] = [];
  async function sourceOf(side: Side): Promise<Source> {
    const [before, wanted] = [wantedOn(state, side), changes[side]];
    if (wanted === undefined) return before ? publishedSource(before) : state.sources![side];
    if (wanted === null) return NO_SOURCE;
    const variant = before?.file === undefined ? null : state.sides?.[side].origin?.variant;
    if (!variant || wanted.file !== undefined) return publishedSource(wanted);
    const { ecosystem, name, version } = wanted;
    const files = await call('releaseFiles', { ecosystem, name, version: version! });
    const file = files.find((each) => each.variant === variant)?.name;
    if (file === undefined) lost.push(`${version} has no ${variant}`);
    return publishedSource({ ...wanted, file });
  }
  const both = Promise.all([sourceOf('old'), sourceOf('new')]);
  const [before, after] = await whileShowing('Asking the registry for the files…', both, openModel().signal);
  compare({ old: before, new: after });
  if (lost.length > 0) showNotice({ kind: 'info', message: `${lost.join(', and ')}, so another file is shown.` });
  for (const side of SIDES) {
    const origin = state.sides?.[side].origin;
    if (origin && changes[side] === undefined && lost.length === 0) tellIfFollowed(side, origin);
  }
}
