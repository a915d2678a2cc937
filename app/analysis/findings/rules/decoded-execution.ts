import type { CapableCall } from '../../../languages/calls';
import { groupedBy } from '../../../model/multimap';
import type { Code } from '../code/code-file';
import { callsOf, mayUse } from '../code/reading';
import type { FindingRule, Inspection } from '../rule';

async function executions(inspection: Inspection, code: Code | null): Promise<CapableCall[]> {
  if (!code || !mayUse(code, 'eval', 'process') || code.text.search(code.language!.capabilities!.decoder) < 0)
    return [];
  return (await callsOf(inspection, code, 'eval', 'process')).filter((call) => call.takesDecoded);
}

/** A minifier renames short names from one build to the next. */
const shapeOf = ({ text }: Code, { start, end }: CapableCall) =>
  text.slice(start, end).replace(/\b[A-Za-z_$][\w$]?\b|\s+/g, '');

export const decodedExecution: FindingRule = {
  looksFor: 'decoded data that is then executed',
  start: (inspection) => ({
    async file(file) {
      const calls = await executions(inspection, file);
      if (calls.length === 0) return;
      const old = groupedBy(await executions(inspection, file.before()), (call) => shapeOf(file.before()!, call));
      for (const call of calls) {
        if (old.get(shapeOf(file, call))?.pop()) continue;
        const message = `Decoded data is handed to ${call.name}, so what runs cannot be read here.`;
        inspection.report('decoded-execution', 'high', { path: file.path, line: call.line }, message);
      }
    },
  }),
};
