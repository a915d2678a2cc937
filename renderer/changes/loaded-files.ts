import { causeOf } from '../../app/model/errors';
import type { FileView, ViewOptions } from '../../app/model/file-view';
import type { FileFolds } from '../../app/model/folds';
import type { FileSymbols } from '../../app/model/ipc/overview';
import { MIB } from '../../app/model/limits';
import type { Sides } from '../../app/model/report';
import { formatBytes } from '../../app/model/wording';
import { fileById } from '../comparison/inner-archives';
import { useComparison } from '../comparison/store';
import { fetchView } from '../file/fetch-view';
import { activeFolds, fetchFileFolds, fetchFileSymbols, useFolds } from '../folds/store';
import { useSettings } from '../settings/store';
import { Colouring } from './colouring';
import { isRaw } from '../comparison/choices';
import { comparisonPart, openModel } from '../comparison/model';

export interface LoadedFile {
  /** What it was asked for with. One that is out of date is drawn until the next arrives. */
  options: string;
  view: FileView | { kind: 'failed'; statements: string[]; opensAs: null };
  text: Sides<Colouring> | null;
  characters: number;
  /** Null unless folding is on and done. */
  folds: FileFolds | null;
  /** Null until the analysis is done. */
  symbols: FileSymbols | null;
}

const KEPT_FILES = 200;
const KEPT_CHARACTERS = 24 * MIB;
const AT_ONCE = 4;
/** Splitting more text than this would stall the scroll. */
const MAX_TEXT_BYTES = 48 * MIB;

export const useLoaded = comparisonPart<{ files: ReadonlyMap<number, LoadedFile> }>(() => ({ files: new Map() }));

/** Nothing is drawn from this, so it changes in place. */
const requests = comparisonPart(() => ({ wanted: [] as readonly number[], started: new Set<number>() }));

function optionsFor(id: number): ViewOptions {
  return {
    as: isRaw(id) ? 'raw' : 'best',
    ignoreWhitespace: useSettings.getState().ignoreWhitespace,
  };
}

/** Each step with a long text is a task of its own. */
async function inOwnTask<Result>(characters: number, step: () => Result): Promise<Result> {
  const pause = () => characters > MIB && openModel().whileOpen(new Promise((resolve) => setTimeout(resolve)));
  await pause();
  const result = step();
  await pause();
  return result;
}

const indexed = (text: string, grammar: string) => inOwnTask(text.length, () => new Colouring(text, grammar));

async function fetched(id: number, options: ViewOptions): Promise<Omit<LoadedFile, 'options' | 'folds' | 'symbols'>> {
  const failed = (reason: string) => ({
    view: { kind: 'failed' as const, statements: [reason], opensAs: null },
    text: null,
    characters: 0,
  });
  const { id: comparison, counts } = useComparison.getState();
  const { oldSize, newSize } = fileById(id)!;
  if ((oldSize ?? 0) + (newSize ?? 0) > MAX_TEXT_BYTES && !counts[id]?.binary)
    return failed(`Its two sides hold over ${formatBytes(MAX_TEXT_BYTES)}. Open it in the editor to read it.`);
  try {
    const view = await fetchView(comparison, id, options);
    if (view.kind !== 'text') return { view, text: null, characters: 0 };
    const text = { old: await indexed(view.text.old, view.grammar), new: await indexed(view.text.new, view.grammar) };
    return { view, text, characters: view.text.old.length + view.text.new.length };
  } catch (error) {
    return failed(`It could not be shown: ${causeOf(error)}`);
  }
}

const keyFor = (id: number) =>
  JSON.stringify([optionsFor(id), activeFolds() !== null, useFolds.getState().summary !== null]);

async function load(id: number): Promise<LoadedFile> {
  const options = keyFor(id);
  const parts = Promise.all([fetched(id, optionsFor(id)), fetchFileFolds(id), fetchFileSymbols(id)]);
  const [file, folds, symbols] = await openModel().whileOpen(parts);
  return { ...file, options, folds, symbols };
}

/** Forgets the files that were loaded longest ago, until the rest fit. */
function keep(id: number, file: LoadedFile): void {
  const files = new Map(useLoaded.getState().files).set(id, file);
  let characters = files.values().reduce((sum, each) => sum + each.characters, 0);
  for (const [other, each] of files) {
    if (files.size <= KEPT_FILES && characters <= KEPT_CHARACTERS) break;
    if (requests.getState().wanted.includes(other)) continue;
    files.delete(other);
    characters -= each.characters;
  }
  useLoaded.setState({ files });
}

/**
 * Loads the files, the first first, and gives up any that were wanted before and have not been started.
 * `prepare` works out beforehand what drawing a file will need.
 */
export function loadFiles(ids: readonly number[], prepare: (id: number, file: LoadedFile) => unknown): void {
  requests.getState().wanted = ids;
  const { started } = requests.getState();
  for (const id of ids) {
    if (started.size >= AT_ONCE || started.has(id) || useLoaded.getState().files.get(id)?.options === keyFor(id))
      continue;
    started.add(id);
    void load(id).then(async (file) => {
      await inOwnTask(file.characters, () => prepare(id, file));
      started.delete(id);
      keep(id, file);
      loadFiles(requests.getState().wanted, prepare);
    });
  }
}

/** A file as the page draws it, whether or not it is loaded. */
export async function loadedFile(id: number): Promise<LoadedFile> {
  return useLoaded.getState().files.get(id) ?? load(id);
}
