import type { Entry } from '../../archive/entry';
import { causeOf } from '../../model/errors';
import type { ApiChange } from '../../model/insights';
import type { Degraded, Sides } from '../../model/report';
import { parserFor } from '../../syntax/parser';
import { Reparser } from '../../syntax/reparser';
import { compareSurfaces } from './compare';
import type { Language } from './language';
import { python } from './python';
import type { Sources } from './surface';
import { typescript } from './typescript';

export const LANGUAGES: readonly Language[] = [typescript, python];

/** Plain data, so that it can be posted to a thread. */
export interface ApiJob {
  ecosystem: string;
  packageName: string;
  entries: Sides<Map<string, Entry>>;
  unchanged: Set<string>;
}

export interface ApiResult {
  api: ApiChange[];
  apiCompared: boolean;
  apiNotes: string[];
  degraded: Degraded[];
}

export async function readApi({ ecosystem, packageName, entries, unchanged }: ApiJob): Promise<ApiResult> {
  const language = LANGUAGES.find((each) => each.ecosystem === ecosystem)!;
  const parsers = new Map(
    await Promise.all(language.grammars.map(async (grammar) => [grammar, await parserFor(grammar)] as const)),
  );
  const degraded: Degraded[] = [];
  const reparser = new Reparser();
  const sourcesOf = (own: Map<string, Entry>): Sources => ({
    entries: own,
    isUnchanged: (path) => unchanged.has(path),
    degraded,
    // A declaration is known by its first line.
    parse: (grammar, text, read, name = text.split('\n', 1)[0]!) =>
      reparser.parse(parsers.get(grammar)!, name, text, (tree) => read(tree!.rootNode)),
  });
  try {
    const { roots, notes } = language.surfaces(
      { old: sourcesOf(entries.old), new: sourcesOf(entries.new) },
      packageName,
    );
    const api = compareSurfaces(roots);
    return {
      api,
      apiCompared: roots.old.names().length > 0,
      apiNotes: notes,
      degraded: [...new Map(degraded.map((each) => [each.path, each])).values()],
    };
  } catch (error) {
    const reason = `The API could not be compared: ${causeOf(error)}.`;
    return { api: [], apiCompared: false, apiNotes: [reason], degraded: [{ path: null, stage: 'api', reason }] };
  } finally {
    reparser.close();
  }
}
