import { breathe } from '../../../engine/pacing';
import { languageOf } from '../../../languages';
import { MAX_READ_BYTES } from '../../../model/limits';
import type { Finding } from '../../../model/insights';
import { CAPABILITIES, type Capability } from '../../../languages/calls';
import { callsOf, mayUse } from '../code/reading';
import { codeOf, hasCalls, isAside } from '../code/code-file';
import type { Inspection, FindingRule } from '../rule';

const WORDS: Record<Capability, { rule: string; does: string }> = {
  process: { rule: 'spawns-process', does: 'starts another program' },
  eval: { rule: 'evaluates-code', does: 'runs text as code' },
  network: { rule: 'uses-network', does: 'uses the network' },
};
/** For each capability. Past this the rest are counted. */
const LISTED = 5;

/** Whether the old version had a capability, among its tests and examples too if `aside`. */
async function had(inspection: Inspection, capability: Capability, aside: boolean): Promise<boolean> {
  const entries = [...inspection.comparison.old.entries.values()].filter(
    (entry) => (aside || !isAside(entry.path)) && entry.size <= MAX_READ_BYTES && hasCalls(languageOf(entry)),
  );
  for (const entry of entries.toSorted((a, b) => a.size - b.size)) {
    await breathe();
    if ((await callsOf(inspection, codeOf(entry), capability)).length > 0) return true;
  }
  return false;
}

export const capabilities: FindingRule = {
  looksFor:
    'JavaScript and Python that starts programs, runs text as code or uses the network, where the old version did not',
  start(inspection) {
    const known = new Map<string, Promise<boolean>>();
    const found = new Map(
      CAPABILITIES.map((capability) => [capability, [] as Pick<Finding, 'level' | 'path' | 'line' | 'message'>[]]),
    );
    return {
      async file(file) {
        const aside = isAside(file.path);
        for (const capability of CAPABILITIES.filter((each) => mayUse(file, each))) {
          const key = `${capability} ${aside}`;
          if (!known.has(key)) known.set(key, had(inspection, capability, aside));
          if (await known.get(key)) continue;
          const calls = await callsOf(inspection, file, capability);
          const call = calls.find((each) => each.onLoad) ?? calls[0];
          if (!call) continue;
          const atOnce = call.onLoad && !aside && !file.text.startsWith('#!') && !file.path.endsWith('__main__.py');
          const atInstall = call.onLoad && inspection.manifests.new.installScripts.includes(file.path);
          const when = atInstall ? ' when the package is installed' : atOnce ? ' as soon as the file is imported' : '';
          const message = `This ${WORDS[capability].does} (${call.name})${when}, which the old version never did.`;
          found.get(capability)!.push({ level: when ? 'high' : 'medium', path: file.path, line: call.line, message });
        }
      },
      finish() {
        for (const [capability, all] of found) {
          const listed = all.filter(({ level }, index) => level === 'high' || index < LISTED);
          for (const { level, message, ...place } of listed) {
            const more =
              all.length > listed.length && place.path === listed.at(-1)!.path
                ? ` So do ${all.length - listed.length} more files.`
                : '';
            inspection.report(WORDS[capability].rule, level, place, message + more);
          }
        }
      },
    };
  },
};
