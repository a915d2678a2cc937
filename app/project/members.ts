// What a change of members does to an object literal or a subclass in the project.
import { burdenOf } from '../analysis/api/declarations';
import { compareSignatures } from '../analysis/api/signatures';
import { gradeOfRetyping } from '../analysis/api/types';
import { type Declaration, type Scope, doubtAboutLoss } from '../languages/surface';
import type { Subclass } from '../languages/usage';
import type { Sides } from '../model/report';
import { type Ruling, breaks, mayBreak, retyped, softened, worstOf } from './ruling';

const MAX_ALIASES = 4;

/** The members of a declaration, or of the type that it is declared to have. */
export async function membersOf(start: Declaration | undefined): Promise<Scope | null> {
  let declared = start;
  for (let step = 0; declared && step < MAX_ALIASES; step++) {
    const scope = await declared.scope();
    if (scope) return scope;
    declared = declared.type === null ? undefined : await declared.typeNamed?.(declared.type);
  }
  return null;
}

async function scopesOf(types: Sides<Declaration>): Promise<Sides<Scope> | null> {
  const [old, now] = [await membersOf(types.old), await membersOf(types.new)];
  return old && now && { old, new: now };
}

/** The members that the new type demands and the old one did not, of those that are not `given`. */
async function newlyDemanded(
  scopes: Sides<Scope>,
  given: (name: string) => boolean,
  demands: (member: Declaration) => boolean,
) {
  const names: string[] = [];
  for (const name of await scopes.new.names()) {
    if (given(name) || /^(?:new)?[([]/.test(name) || !demands(await (await scopes.new.find(name))!.resolve())) continue;
    const before = await (await scopes.old.find(name))?.resolve();
    if (before ? !demands(before) : (await scopes.old.doubt(name)) === null) names.push(name);
  }
  return names;
}

/** For an object literal with these keys. */
export async function keysRuling(types: Sides<Declaration>, keys: readonly string[]): Promise<Ruling | undefined> {
  const scopes = await scopesOf(types);
  if (!scopes) return undefined;
  const rulings: (Ruling | undefined)[] = [];
  for (const key of keys) {
    const [before, after] = [
      await (await scopes.old.find(key))?.resolve(),
      await (await scopes.new.find(key))?.resolve(),
    ];
    if (!before) continue;
    if (!after) {
      const [gone, doubt] = [breaks(`the property ${key} is gone`), await doubtAboutLoss(scopes, key)];
      rulings.push(doubt ? softened(gone, doubt) : gone);
    } else if (gradeOfRetyping(before.type, after.type, 'input') === 'may-break')
      rulings.push(retyped(`the type of ${key}`, before.type, after.type));
    else if (after.deprecated && !before.deprecated)
      rulings.push({ effect: 'deprecated', detail: `the property ${key} is now deprecated` });
  }
  const [missing] = await newlyDemanded(
    scopes,
    (name) => keys.includes(name),
    ({ optional }) => !optional,
  );
  return worstOf([...rulings, missing === undefined ? undefined : breaks(`the property ${missing} is now required`)]);
}

export async function subclassRuling(bases: Sides<Declaration>, subclass: Subclass): Promise<Ruling | undefined> {
  const scopes = await scopesOf(bases);
  const demands = (member: Declaration) =>
    subclass.implements ? !member.optional : burdenOf(member, bases)?.grade === 'breaks';
  const [missing] = scopes ? await newlyDemanded(scopes, (name) => subclass.own.has(name), demands) : [];
  return missing === undefined ? undefined : breaks(`a subclass must now define ${missing}`);
}

/** For a method that the project defines over one of its base's. */
export async function overrideRuling(
  bases: Sides<Declaration>,
  name: string,
): Promise<{ ruling: Ruling; declared: Sides<Declaration | undefined> } | undefined> {
  const scopes = /^(?:constructor|__\w+__)$/.test(name) ? null : await scopesOf(bases);
  const [before, after] = [
    await (await scopes?.old.find(name))?.resolve(),
    await (await scopes?.new.find(name))?.resolve(),
  ];
  if (before?.kind !== 'function') return undefined;
  const declared = { old: before, new: after };
  if (!after) return { ruling: mayBreak('the method that this overrides is gone, so nothing may call it'), declared };
  const added = compareSignatures(before.signatures, after.signatures).find(
    ({ change, parameter }) => parameter !== null && (change === 'added' || change === 'required'),
  );
  const isStrict = after.signatures.some(({ parameters }) =>
    parameters.some(({ passed }) => passed !== 'by-position' && passed !== 'rest'),
  );
  return added && isStrict
    ? { ruling: mayBreak(`the method that this overrides may now be given ${added.parameter}`), declared }
    : undefined;
}
