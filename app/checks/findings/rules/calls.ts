import { CAPABILITIES, type Capability } from '../../../languages/calls/table';
import { groupedBy } from '../../../model/multimap';
import { onceEach } from '../../../model/once';
import { listed, listedFew } from '../../../model/wording';
import { CAPABILITY_WORDS, isStartedByUser, isStriking, judgeCall, startedElsewhere, timingOf } from '../calls/judge';
import { type CallChanges, OldCalls, callChangesIn } from '../calls/new-calls';
import { type PlacedCall, hasCalls } from '../code/code-file';
import { unknownNames } from '../code/known-names';
import type { FindingRule, Inspection } from '../rule';
import { activeOldFilesOf, installStandingsOf } from '../standing';

const namesOf = (calls: PlacedCall[]) => listedFew([...new Set(calls.map(({ name }) => name.replace(/^\./, '')))]);

const secretsOf = ({ carries }: PlacedCall) => (carries?.kind === 'variable' ? [carries.name] : []);

/** For a package that has no old version: what its ordinary calls let it do. */
function describe({ report }: Inspection, calls: PlacedCall[]): void {
  const byCapability = groupedBy(calls, ({ capability }) => capability);
  const kinds = CAPABILITIES.filter((each) => byCapability.has(each));
  const abilities = kinds.map((each) => `${CAPABILITY_WORDS[each].can} (${namesOf(byCapability.get(each)!)})`);
  const places = kinds.flatMap((each) => byCapability.get(each)!);
  report('can-do', 'low', places, `This package can ${listed(abilities)}.`);
}

async function judgeAll(inspection: Inspection, changes: CallChanges[], commands: Set<string>): Promise<void> {
  const { comparison, isFirstVersion, report } = inspection;
  const old = new OldCalls(inspection, changes, await activeOldFilesOf(comparison));
  const fresh = changes.flatMap((each) => each.fresh);
  const started = await startedElsewhere(inspection, fresh);
  const newNames = await unknownNames(
    comparison,
    new Set(fresh.flatMap((call) => [...call.hosts, ...secretsOf(call)])),
  );
  const installed = await installStandingsOf(comparison);
  const had = onceEach((capability: Capability) => onceEach((aside: boolean) => old.had(capability, aside)));

  const judged = new Map<PlacedCall, NonNullable<ReturnType<typeof judgeCall>>>();
  const ordinary: PlacedCall[] = [];
  for (const call of fresh) {
    const onLoad = call.onLoad || started.has(call);
    const hosts = call.hosts.filter((host) => newNames.has(host));
    const isPlain = !onLoad && hosts.length === 0 && !isStriking(call) && !installed.has(call.path);
    if (isPlain && (await had(call.capability)(false))) continue;
    const timing = await timingOf(inspection, call, onLoad, commands);
    const isNewKind = !isFirstVersion && !(await had(call.capability)(timing === 'aside'));
    const hasNewSecret = secretsOf(call).some((name) => newNames.has(name));
    const judgement = judgeCall(call, { timing, isFirstVersion, isNewKind, newHosts: hosts, hasNewSecret });
    if (judgement) judged.set(call, judgement);
    else if (timing !== 'aside') ordinary.push(call);
  }
  const causes = groupedBy(await old.newAmong((call) => judged.has(call)), (call) => {
    const { level, sentence } = judged.get(call)!;
    return level + sentence('');
  });
  for (const calls of causes.values()) {
    const { rule, level, sentence } = judged.get(calls[0]!)!;
    report(rule, level, calls, sentence(namesOf(calls)));
  }
  if (isFirstVersion) describe(inspection, ordinary);
}

export const calls: FindingRule = {
  looksFor:
    'new calls that start programs, run data as code, use the network or change files, and whether they run unasked, carry secrets or take what was decoded or downloaded',
  reads: ({ language }) => hasCalls(language),
  start(inspection) {
    const changes: Promise<CallChanges>[] = [];
    const commands = new Set<string>();
    return {
      file({ path, text, pair, earlier, language }) {
        if (isStartedByUser(path, text)) commands.add(path);
        // The readers work on while the other rules go through the files.
        changes.push(callChangesIn(inspection, { pair, earlier, language }));
      },
      finish: async () => judgeAll(inspection, await Promise.all(changes), commands),
    };
  },
};
