import { ArrowLeftRight } from 'lucide-react';
import { sideLabels } from '../../app/model/origin-wording';
import { SIDES, type Side, type Sides } from '../../app/model/report';
import type { Wanted } from '../../app/model/source';
import { visible } from '../../app/model/wording';
import { call } from '../bridge';
import { useCommand } from '../commands/registry';
import { CommandButton } from '../controls/CommandButton';
import { showNotice } from '../shell/notices';
import { PublishedSide } from '../versions/PublishedSide';
import { useReleaseSteps } from '../versions/steps';
import { useComparison } from './store';
import { changeSides, wantedOn } from '../versions/change-sides';

async function copyLink(): Promise<void> {
  const { sides } = useComparison.getState();
  const named = (side: Side) => {
    const { ecosystem, name, version, variant, file } = sides![side].origin!;
    return { ecosystem, name, version, file: variant === null ? undefined : file };
  };
  await navigator.clipboard.writeText(await call('linkTo', { old: named('old'), new: named('new') }));
  showNotice({ kind: 'info', message: 'Copied a link to this comparison.' });
}

/** `name old → new` */
export function Title() {
  const sides = useComparison((state) => state.sides);
  const sources = useComparison((state) => state.sources);
  const wanted: Sides<Wanted | null> = {
    old: wantedOn({ sources, sides }, 'old'),
    new: wantedOn({ sources, sides }, 'new'),
  };
  const isFirstRelease = sources?.old.kind === 'nothing' || sides?.old.entries === 0;
  const isOnePackage = wanted.old?.name === wanted.new?.name && wanted.old?.ecosystem === wanted.new?.ecosystem;
  const pkg = isOnePackage || isFirstRelease ? wanted.new : null;
  useReleaseSteps(
    pkg?.version ? pkg : null,
    { old: wanted.old?.version ?? null, new: pkg?.version ?? null },
    (versions) => {
      const at = (version: string | null) =>
        version === null ? null : { ecosystem: pkg!.ecosystem, name: pkg!.name, version };
      return changeSides({ old: at(versions.old), new: at(versions.new) });
    },
  );
  useCommand(
    'copyLink',
    copyLink,
    SIDES.every((side) => sides?.[side].origin),
  );
  if (!sources) return null;

  const asked = (side: Side) =>
    pkg && wanted[side]
      ? (wanted[side].version ?? (side === 'old' ? 'the release before' : 'latest'))
      : sources[side].label;
  const parts = sides ? sideLabels(sides) : { name: pkg?.name ?? null, old: asked('old'), new: asked('new') };
  const part = (side: Side) =>
    wanted[side]?.version && parts.name !== null ? (
      <PublishedSide side={side} wanted={wanted[side]} />
    ) : (
      <span
        className="version truncate"
        title={`${side === 'old' ? 'Old' : 'New'}: ${visible(sides?.[side].label ?? sources[side].label)}`}
      >
        {visible(parts[side])}
      </span>
    );
  return (
    <>
      <title>{visible(`${parts.name ?? ''} ${parts.old} → ${parts.new} – Tare`.trim())}</title>
      <h1 className="comparison-title">
        {parts.name !== null && <strong className="truncate">{visible(parts.name)}</strong>} {part('old')}{' '}
        <span className="muted">→</span> {part('new')}
      </h1>
      <CommandButton command="swap" icon={ArrowLeftRight} />
    </>
  );
}
