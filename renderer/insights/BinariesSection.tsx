import type { BinaryChange } from '../../app/model/binaries';
import type { Insights } from '../../app/model/insights';
import { formatCount, plural } from '../../app/model/wording';
import { BinarySummary } from '../file/BinarySummary';
import { Aside, InsightSection } from './InsightSection';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';

const drawProgram = (binary: BinaryChange) => (
  <div className="insight-binary">
    <PlaceLink place={{ side: 'new', path: binary.path, line: null }} />
    <BinarySummary binary={binary} most={8} />
  </div>
);

const drawOther = ({ path, strings }: BinaryChange) => (
  <>
    <span className="insight-text">
      {plural(strings.addedCount, 'string')} came and {formatCount(strings.removedCount)} went
    </span>
    <PlaceLink place={{ side: 'new', path, line: null }} />
  </>
);

/** The new and changed binaries. Programs are spelled out; images, translations and the like wait behind a click. */
export function BinariesSection({ binaries }: Pick<Insights, 'binaries'>) {
  if (binaries.length === 0) return null;
  const programs = binaries.filter(({ format }) => format !== null);
  const others = binaries.filter(({ format }) => format === null);
  return (
    <InsightSection title="Binaries" summary={`${plural(binaries.length, 'file is', 'files are')} new or changed`}>
      <Rows items={programs} first={2} label="Programs and libraries">
        {drawProgram}
      </Rows>
      {others.length > 0 && (
        <Aside summary={plural(others.length, programs.length > 0 ? 'other binary file' : 'binary file')}>
          <Rows items={others} first={10} label="Other binary files">
            {drawOther}
          </Rows>
        </Aside>
      )}
    </InsightSection>
  );
}
