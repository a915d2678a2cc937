import { titleParts, visible } from '../../app/model/wording';
import { Banner } from '../controls/Banner';
import { swapSides } from '../shell/screens';
import { useCall } from '../shell/use-call';
import { useComparison } from './store';

function Warning(versions: { ecosystem: string; old: string; new: string }) {
  if (!useCall('isDowngrade', versions).value) return null;
  return (
    <Banner warning>
      This is a downgrade: {visible(versions.new)} is older than {visible(versions.old)}.{' '}
      <button className="banner-action" onClick={swapSides}>
        Swap
      </button>
    </Banner>
  );
}

/** Says so when the new side is an earlier version of the same package. */
export function Downgrade() {
  const sides = useComparison((state) => state.sides);
  if (!sides || titleParts(sides).name === null) return null;
  const { old: before, new: after } = sides;
  if (!after.ecosystem || before.ecosystem !== after.ecosystem || !before.version || !after.version) return null;
  return <Warning ecosystem={after.ecosystem} old={before.version} new={after.version} />;
}
