// What the page can ask about the open comparison. The analysis is imported late, so that it does not hold up the tree.
import { progressOf } from '../../../checks/progress';
import { foldSummaryOf } from '../../../checks/summary';
import type { Comparison } from '../../../core/comparison';
import { type Pair, diffOf } from '../../../core/diff/pair';
import { breathe } from '../../../core/pacing';
import { keyOfSnapshot } from '../../../core/snapshot';
import { apiCountsOf } from '../../../model/api-wording';
import { TareError } from '../../../model/errors';
import { type Mark, type Place, placesOf } from '../../../model/insights';
import type { Answers } from '../../../model/ipc/call';
import type { Queries } from '../../../model/ipc/contract';
import type { InnerArchive } from '../../../model/ipc/files';
import type { ApiRows } from '../../../model/ipc/insights';
import { toMessageJson } from '../../../model/ipc/json';
import { bySide } from '../../../model/report';
import { type SymbolChange, runningLines, tellingSymbols } from '../../../model/roles';
import { memberLines, selectedLines } from '../../../output/views/excerpt';
import { imageAddressOf } from '../../../output/views/file-type';
import { bytesAt, differingRow } from '../../../output/views/hex';
import { compareInnerArchive } from '../../../output/views/inner-archive';
import { markKeyOf } from '../../../output/views/mark-key';
import { packedViewOf } from '../../../output/views/packed-view';
import { type RunningSearch, startSearch } from '../search/running-search';
import { nextChunk, offerChunks, textOrOffer } from './chunks';
import { innerPairsOf, pairAt, rowsOf } from './files';
import { impactForExport, yourCodeOf } from './project';

const insights = () => import('../../../checks/insights');
const folding = async (comparison: Comparison) => (await import('../../../checks')).analyse(comparison)('folding');
const readFiles = async (comparison: Comparison) =>
  (await import('../../../checks/read-files')).readFilesOf(comparison);
const versionsOf = (comparison: Comparison) => bySide(comparison, (side) => side.identity.version);

async function listInnerArchive(pair: Pair, comparison: Comparison): Promise<InnerArchive> {
  const { pairs, warnings } = await compareInnerArchive(pair, versionsOf(comparison));
  const known = innerPairsOf(comparison);
  const rows = rowsOf(pairs, comparison.pairs.length + comparison.unchanged.length + known.length);
  for (const inner of pairs) known.push(inner);
  const files: InnerArchive['files'] = [];
  for (const [index, row] of rows.entries()) {
    await breathe();
    const { added, removed, binary } = diffOf(pairs[index]!);
    files.push({ ...row, counts: { added, removed, binary } });
  }
  return { files, warnings };
}

async function apiRows(wanted: { changes: number; additions: number }, comparison: Comparison): Promise<ApiRows> {
  const { api } = await (await insights()).insightsOf(comparison);
  return {
    changes: api.filter((each) => each.change !== 'added').slice(0, wanted.changes),
    additions: api.filter((each) => each.change === 'added').slice(0, wanted.additions),
    counts: apiCountsOf(api),
  };
}

/** About two lines of a row. */
const SYMBOL_CHARACTERS = 110;

function firstFew(symbols: SymbolChange[]): SymbolChange[] {
  let room = SYMBOL_CHARACTERS;
  return symbols.filter(({ name }, at) => (room -= name.length + 3) >= 0 || at === 0);
}

async function marksOf(comparison: Comparison): Promise<Mark[]> {
  const { findings, api } = await (await insights()).insightsOf(comparison);
  const mark = ({ side, path, line }: Place, level: Mark['level'], text: string) => ({ side, path, line, level, text });
  return [
    ...findings.flatMap((finding) => placesOf(finding).map((place) => mark(place, finding.level, finding.message))),
    ...api.filter(({ breaking }) => breaking).map((row) => mark(row, 'breaks', `${row.symbol}: ${row.change}`)),
  ];
}

let search: RunningSearch | null = null;

export const answers: Answers<Queries, Comparison> = {
  sideKeys: (_, comparison) => bySide(comparison, keyOfSnapshot),
  unchangedFiles: (_, comparison) => toMessageJson(rowsOf(comparison.unchanged, comparison.pairs.length)),
  async shownFile({ file, as, ignoreWhitespace }, comparison) {
    const { json, text } = await packedViewOf(pairAt(comparison, file), { as, ignoreWhitespace });
    return { json, text: text && bySide(text, textOrOffer) };
  },
  nextChunk: ({ offer }) => nextChunk(offer),
  images: ({ file }, comparison) => bySide(pairAt(comparison, file), imageAddressOf),
  bytes: ({ file, offset, length }, comparison) => bytesAt(pairAt(comparison, file), offset, length),
  differingRow: ({ file, from, step }, comparison) => differingRow(pairAt(comparison, file), from, step),
  innerArchive: ({ file }, comparison) => listInnerArchive(pairAt(comparison, file), comparison),

  async reviewSubject(_, comparison) {
    const marks: string[] = [];
    for (const pair of comparison.pairs) {
      await breathe();
      marks.push(markKeyOf(pair));
    }
    const { ecosystem, name } = comparison.new.identity;
    return { keys: bySide(comparison, keyOfSnapshot), ecosystem, name, versions: versionsOf(comparison), marks };
  },
  async startExport({ format, review, source, purpose }, comparison) {
    const { FORMATS } = await import('../../../output/formats');
    const { write } = FORMATS[format];
    const project = await impactForExport(comparison);
    return offerChunks(
      write({ comparison, pairs: comparison.pairs, binary: true, review, project, source, ...purpose }),
    );
  },

  foldSummary: async (_, comparison) =>
    toMessageJson(foldSummaryOf(await folding(comparison), await readFiles(comparison))),
  fileFolds: async ({ file }, comparison) => toMessageJson((await folding(comparison)).files[file] ?? null),
  async selectedLines({ file, selection, skip, count }, comparison) {
    const read = (await readFiles(comparison))[file];
    return read ? selectedLines(read, selection, skip, count) : [];
  },
  async memberLines(member, comparison) {
    const read = (await readFiles(comparison))[member.file];
    return read ? memberLines(read, member) : [];
  },
  async groupMembers({ group }, comparison) {
    const found = (await folding(comparison)).groups[group];
    if (!found) throw new TareError('That repeated edit is not part of this comparison.');
    return { members: found.members, odd: found.odd };
  },

  apiRows,
  // The page takes the API changes from `apiRows`, as it needs them.
  insights: async (_, comparison) => ({ ...(await (await insights()).insightsOf(comparison)), api: [] }),

  analysisProgress: (_, comparison) => progressOf(comparison),
  opening: async ({ known }, comparison) =>
    (await import('../../../checks/opening')).openingOf(comparison, comparison.pairs, null, known),
  findings: async (_, comparison) => (await insights()).allFindingsOf(comparison),
  contents: async (_, comparison) => (await insights()).statedContentsOf(comparison),
  async runningFiles({ files }, comparison) {
    const read = await readFiles(comparison);
    return files.flatMap((file) => {
      const roles = read[file]?.roles;
      if (!roles) return [];
      const symbols = tellingSymbols(roles.symbols);
      return { file, lines: runningLines(roles.lines), symbols: firstFew(symbols), symbolCount: symbols.length };
    });
  },
  async fileSymbols({ file }, comparison) {
    const roles = (await readFiles(comparison))[file]?.roles;
    return toMessageJson(
      roles ? { moves: roles.symbols.filter(({ change }) => change === 'moved'), scopes: roles.scopes } : null,
    );
  },
  marks: async (_, comparison) => toMessageJson(await marksOf(comparison)),

  setSearch(request, { pairs, unchanged }) {
    search?.stop();
    search = null;
    if (request.search)
      search = startSearch(request.search.everything ? [...pairs, ...unchanged] : pairs, request.search);
  },
  searchProgress() {
    if (!search) throw new TareError('No search is running.');
    return search.take();
  },

  packageKey(_, comparison) {
    const { identity, artifact } = comparison.new.identity.name === null ? comparison.old : comparison.new;
    return `${identity.ecosystem}:${identity.name ?? artifact.label}`;
  },
  yourCode: async (_, comparison) => toMessageJson(await yourCodeOf(comparison)),
  async aboutSides(_, comparison) {
    const { artifacts: _paths, ...sides } = await (await import('../../purpose/about')).aboutOf(comparison);
    return sides;
  },
  sourceClaims: async (_, comparison) => (await import('../../../checks/repository/claims')).claimsOf(comparison.new),
};
