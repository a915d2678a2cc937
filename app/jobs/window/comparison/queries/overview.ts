import { progressOf } from '../../../../checks/progress';
import type { Comparison } from '../../../../core/comparison';
import { type Mark, placesOf } from '../../../../model/insights';
import type { Answers } from '../../../../model/ipc/call';
import { toMessageJson } from '../../../../model/ipc/json';
import type { overviewQueries } from '../../../../model/ipc/overview';
import { type SymbolChange, runningLines, tellingSymbols } from '../../../../model/roles';

const insights = () => import('../../../../checks/insights');
const readFiles = async (comparison: Comparison) =>
  (await import('../../../../checks/read-files')).readFilesOf(comparison);

/** About two lines of a row. */
const SYMBOL_CHARACTERS = 110;

function firstFew(symbols: SymbolChange[]): SymbolChange[] {
  let room = SYMBOL_CHARACTERS;
  return symbols.filter(({ name }, at) => (room -= name.length + 3) >= 0 || at === 0);
}

async function marksOf(comparison: Comparison): Promise<Mark[]> {
  const { findings, api } = await (await insights()).insightsOf(comparison);
  return [
    ...findings.flatMap((finding) =>
      placesOf(finding).map(({ side, path, line }): Mark => ({
        side,
        path,
        line,
        level: finding.level,
        text: finding.message,
      })),
    ),
    ...api
      .filter(({ breaking }) => breaking)
      .map(({ side, path, line, symbol, change }): Mark => ({
        side,
        path,
        line,
        level: 'breaks',
        text: `${symbol}: ${change}`,
      })),
  ];
}

export const overviewAnswers: Answers<typeof overviewQueries, Comparison> = {
  analysisProgress: (_, comparison) => progressOf(comparison),
  opening: async (_, comparison) => (await import('../../../../checks/opening')).openingOf(comparison),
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
};
