import type { BinaryChange } from '../../app/model/binaries';
import type { FileView } from '../../app/model/file-view';
import { comparisonPart, openModel } from './model';

interface ContentsState {
  /** By path. */
  binaries: ReadonlyMap<string, BinaryChange>;
  /** The size of each minified file's added lines, by path. */
  minified: ReadonlyMap<string, number>;
  /** By file id: the changed lines of each reformatted file that has been opened. */
  reformatted: Readonly<Record<number, number>>;
}

/** What is known of the files whose count of lines says little. */
export const useContents = comparisonPart<ContentsState>(() => ({
  binaries: new Map(),
  minified: new Map(),
  reformatted: {},
}));

export async function loadContents(): Promise<void> {
  // The Overview reports a failure.
  const insights = await openModel()
    .ask('contents', {})
    .catch(() => null);
  if (!insights) return;
  useContents.setState({
    binaries: new Map(insights.binaries.map((binary) => [binary.path, binary])),
    minified: new Map(insights.minified.map(({ path, addedBytes }) => [path, addedBytes])),
  });
}

export function keepReformattedCount(comparison: number, file: number, view: FileView): void {
  const count = view.kind === 'text' ? view.reformatted?.changed : undefined;
  if (count !== undefined && comparison === openModel().id)
    useContents.setState(({ reformatted }) => ({ reformatted: { ...reformatted, [file]: count } }));
}
