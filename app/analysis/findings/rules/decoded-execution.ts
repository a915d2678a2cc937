import { lineAt } from '../../../ecosystems/manifest';
import { type Call, callsOf, mayDecode, mayUse } from '../code/calls';
import type { Code } from '../code/code-file';
import type { Rule } from '../rule';

async function executions(code: Code): Promise<Call[]> {
  if (!(mayUse(code, 'eval') || mayUse(code, 'process')) || !mayDecode(code)) return [];
  return (await callsOf(code)).filter((call) => call.takesDecoded);
}

export const decodedExecution: Rule = {
  looksFor: 'decoded data that is then executed',
  start: ({ report }) => ({
    async file(file) {
      const calls = await executions(file);
      if (calls.length === 0) return;
      const before = { ...file, text: file.oldText() };
      // A minifier renames short names from one build to the next.
      const keyOf = ({ text }: Code, call: Call) =>
        text.slice(call.start, call.end).replace(/\b[A-Za-z_$][\w$]?\b|\s+/g, '');
      const old = (await executions(before)).map((call) => keyOf(before, call));
      for (const call of calls) {
        const index = old.indexOf(keyOf(file, call));
        if (index >= 0) old.splice(index, 1);
        else
          report(
            'decoded-execution',
            'high',
            { path: file.path, line: lineAt(file.text, call.start) },
            `Decoded data is handed to ${call.name}, so what runs cannot be read here.`,
          );
      }
    },
  }),
};
