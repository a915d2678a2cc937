// What people type or paste into the package field.
import { TareError } from '../model/errors';
import type { Sides } from '../model/report';
import { allRegistries, parseSpec, splitVersion } from './spec';

export interface Query extends Sides<string | null> {
  /** Null when the text does not tell. */
  ecosystem: string | null;
  name: string;
  file?: string | undefined;
}

const MAX_LENGTH = 2000;
/** Bots' titles, after any `chore(deps):` and before any `in /folder`. */
const BUMP =
  /(?:^|\s)(?:bump|update|upgrade)[sd]? (?:dependency )?(\S+) (?:requirement )?(?:from (\S+) )?to (\S+?)\.?(?: |$)/i;
const BETWEEN_VERSIONS = / (?:from|to) | ?(?:→|(?<!-)-+>|=>|\.{2,3}) ?| /;
const BEFORE_VERSION = /(?!^)(?: |@|==)(?=[@~^<>=]{0,3}v?\d)/;

function tidy(text: string): string {
  const plain = text.replace(/\[([^[\]]+)\]\([^()]*\)/g, '$1').replace(/[`"“”\p{Cf}]/gu, '');
  return plain
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^'(.*)'$|,$/, '$1');
}

const bare = (version: string | undefined) => version?.replace(/^@?(?:v(?=\d))?/, '') ?? null;

/** The whole text, the name and the two versions of `name 1 → 2` and the like. */
function pairIn(text: string): string[] {
  const words = text.split(BETWEEN_VERSIONS);
  const [after, head] = [words.pop(), words.join(' ')];
  const joint = BEFORE_VERSION.exec(head);
  if (!joint || !after) return [];
  const named = [head.slice(0, joint.index), head.slice(joint.index + joint[0].length)];
  return named.some((part) => part.includes(' ')) ? [] : [text, ...named, after];
}

async function readOne(text: string): Promise<Query> {
  // A browser's address bar hides the scheme.
  const spec = await parseSpec(text.replace(/^(?=[\w.]+\.[a-z]+\/(?:package|project|artifact)\/)/, 'https://'));
  if (spec) return { ecosystem: spec.ecosystem, name: spec.name, old: null, new: spec.version, file: spec.file };
  for (const { id, registry } of await allRegistries()) {
    const requirement = registry.readRequirement?.(text);
    if (requirement) return { ecosystem: id, name: requirement.name, old: null, new: requirement.version };
  }
  // As in a package.json, or with a space.
  const { name, version } = splitVersion(text.replace(/:? (?=[~^v]?\d)/, '@'));
  return { ecosystem: null, name, old: null, new: bare(version ?? undefined) };
}

export async function parseQuery(pasted: string): Promise<Query> {
  if (pasted.length > MAX_LENGTH) throw new TareError('That is too long for a package and its versions.');
  const text = (await allRegistries()).reduce(
    (rest, { registry: { installCommand, prefix } }) =>
      installCommand ? rest.replace(installCommand, `${prefix}:`) : rest,
    tidy(pasted),
  );
  const [phrase, subject, before, after] = BUMP.exec(text) ?? pairIn(text);
  // What follows a version in a requirements file is not a second version.
  if (subject === undefined || /^[;#\\-]/.test(after!) || before?.endsWith(';')) return readOne(text);
  // `name@1 name@2` repeats the name.
  const repeated = after!.startsWith(subject) && splitVersion(after!).version;
  const named = await readOne(phrase!.startsWith(`${subject}==`) ? `${subject}==${before}` : subject);
  return { ...named, old: bare(before), new: bare(repeated || after) };
}
