import type { Place } from '../../app/model/insights';
import type { Sides } from '../../app/model/report';
import type { StepFiles, TraceSubject, TracedRelease } from '../../app/model/timeline';
import { whenCompared } from '../comparison/lifetime';
import { openModel } from '../comparison/model';
import { showAnyFile } from '../comparison/show-any-file';
import { findFile } from '../comparison/find-file';
import { useReading } from '../comparison/position';
import { useComparison } from '../comparison/store';
import { showError } from '../shell/notices';
import { changeSides } from '../versions/change-sides';
import { closeTimelineDialog } from './store';

/** No more rows of the API are searched for the one that was asked about. */
const MAX_API_ROWS = 5000;

/** Compares two releases of the open package. Back returns to the wider range. `files` are those that were measured. */
export async function narrowTo(versions: Sides<string>, files: Partial<StepFiles> = {}): Promise<void> {
  const { sides } = useComparison.getState();
  const { ecosystem, name } = sides!.new.origin!;
  closeTimelineDialog();
  if (versions.old === sides!.old.origin!.version && versions.new === sides!.new.origin!.version) return;
  const wanted = (side: 'old' | 'new') => ({
    ecosystem,
    name,
    version: versions[side],
    file: files[side] ?? undefined,
  });
  await changeSides({ old: wanted('old'), new: wanted('new') }).catch(showError);
}

/** Where the open comparison has a finding or an API change like the one that was traced. */
async function placeOfRow(subject: TraceSubject): Promise<Place | undefined> {
  if (subject.kind === 'api') {
    const { changes, additions } = await openModel().ask('apiRows', { changes: MAX_API_ROWS, additions: MAX_API_ROWS });
    const rows = [...changes, ...additions].filter(({ symbol }) => symbol === subject.symbol);
    return rows.find(({ change }) => change === subject.change) ?? rows[0];
  }
  if (subject.kind !== 'finding') return undefined;
  const rows = (await openModel().ask('findings', {})).findings.filter(({ rule }) => rule === subject.rule);
  return rows.find(({ message }) => message === subject.message) ?? rows.find(({ path }) => path === subject.path);
}

/** Opens a step at the change that was asked about, unless the user has gone elsewhere by the time that it is found. */
export async function openArrival({ since, version, files, place }: TracedRelease, subject: TraceSubject) {
  await narrowTo({ old: since, new: version }, files);
  const { jumps } = useReading.getState();
  await whenCompared();
  const found = place ?? (await placeOfRow(subject));
  const file = found?.path && (await findFile((each) => each[`${found.side}Path`] === found.path));
  if (file && useReading.getState().jumps === jumps)
    showAnyFile(file.id, found.line === null ? null : { side: found.side, line: found.line });
}
