import { type BundledLibrary, bundleRemarks, bundledVersions } from '../../app/model/bundles';
import { plural, visible } from '../../app/model/wording';
import { openPackage } from '../home/open-package';
import { Aside } from './InsightSection';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';

function drawLibrary(library: BundledLibrary) {
  const { name, old: before, new: after, changed } = library;
  const change = !changed ? 'bundled' : !before ? 'added' : !after ? 'removed' : 'changed';
  const versions = (changed ? [before, after] : [after]).filter((side) => side !== null).map(bundledVersions);
  // A bundle can hold several versions of one library.
  const [from, to] = [before?.find((each) => !after?.includes(each)), after?.find((each) => !before?.includes(each))];
  return (
    <>
      <span className={`insight-tag ${change}`}>{change}</span>
      <span className="insight-text">
        <code>{visible(name)}</code> {visible(versions.join(' → '))}
        {changed && <span className="muted"> · bundled</span>}
      </span>
      {from && to && (
        <button
          className="insight-action"
          aria-label={`Compare ${visible(name)}`}
          onClick={() => openPackage({ ecosystem: 'npm', name, old: from, new: to })}
        >
          Compare
        </button>
      )}
      <PlaceLink place={library} />
    </>
  );
}

/** The libraries that a bundler copied in, as rows among the dependencies. */
export function BundledLibraries({ libraries }: { libraries: BundledLibrary[] }) {
  const others = libraries.filter(({ changed }) => !changed);
  return (
    <>
      <Rows items={libraries.filter(({ changed }) => changed)} first={6} label="Bundled libraries">
        {drawLibrary}
      </Rows>
      {bundleRemarks(libraries).map((remark) => (
        <p key={remark} className="insight-remark">
          {visible(remark)}
        </p>
      ))}
      {others.length > 0 && (
        <Aside summary={`${plural(others.length, 'library is', 'libraries are')} bundled in both versions`}>
          <Rows items={others} first={20} label="Bundled in both versions">
            {drawLibrary}
          </Rows>
        </Aside>
      )}
    </>
  );
}
