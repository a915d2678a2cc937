import type { DependencyChange, Insights, ManifestFact } from '../../app/model/insights';
import { plural, visible, visibleLines } from '../../app/model/wording';
import { useComparison } from '../comparison/store';
import { openPackage } from '../home/open-package';
import { BundledLibraries } from './BundledLibraries';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';
import { SmallDiffLines } from './SmallDiffLines';
import { Aside, InsightSection } from './InsightSection';

/** A range without its extras, its condition, and its alternatives for other platforms. */
const rangeOf = (range: string) => range.replace(/^\[[^\]]*\]|;.*| \| .*/g, '') || '*';

function Dependencies({ changes, label }: { changes: DependencyChange[]; label: string }) {
  const ecosystem = useComparison((state) => state.sides?.new.ecosystem);
  return (
    <Rows items={changes} first={6} label={label}>
      {(each) => {
        const change = each.old === null ? 'added' : each.new === null ? 'removed' : 'changed';
        return (
          <>
            <span className={`insight-tag ${change}`}>{change}</span>
            <span className="insight-text">
              <code>{visible(each.name)}</code>{' '}
              {visible([each.old, each.new].filter((range) => range !== null).join(' → '))}
              <span className="muted"> · {visible(each.scope)}</span>
            </span>
            {ecosystem && each.new !== null && (
              <button
                className="insight-action"
                aria-label={`Compare ${visible(each.name)}`}
                onClick={() =>
                  openPackage({
                    ecosystem,
                    name: each.name,
                    old: each.old && rangeOf(each.old),
                    new: rangeOf(each.new!),
                  })
                }
              >
                Compare
              </button>
            )}
            <PlaceLink place={each} />
          </>
        );
      }}
    </Rows>
  );
}

const drawFact = (fact: ManifestFact) => (
  <>
    <span className="insight-field">{fact.field}</span>
    <span className="insight-text">{fact.diff ? <SmallDiffLines diff={fact.diff} /> : visible(fact.text)}</span>
    <PlaceLink place={fact} />
  </>
);

export function ManifestSection({
  manifest,
  dependencies,
  bundled,
  releaseNotes,
  changelog,
}: Pick<Insights, 'manifest' | 'dependencies' | 'bundled' | 'releaseNotes' | 'changelog'>) {
  const development = dependencies.filter(({ scope }) => scope === 'dev');
  const installed = dependencies.filter(({ scope }) => scope !== 'dev');
  const facts = manifest.filter(({ changed }) => changed);
  const upgraded = bundled.filter(({ changed }) => changed);
  const changes = [
    installed.length > 0 && plural(installed.length, 'dependency', 'dependencies'),
    upgraded.length > 0 && plural(upgraded.length, 'bundled library', 'bundled libraries'),
  ].filter(Boolean);
  const summary = changes.length > 0 ? `${changes.join(' and ')} changed` : 'No dependency that is installed changed';
  if (dependencies.length + upgraded.length + facts.length === 0 && (releaseNotes || !changelog)) return null;
  return (
    <InsightSection title="Dependencies and manifest" summary={summary}>
      <Dependencies changes={installed} label="Dependencies" />
      <BundledLibraries libraries={bundled} />
      <Rows items={facts} first={20} label="Manifest">
        {drawFact}
      </Rows>
      {development.length > 0 && (
        <Aside summary={`${plural(development.length, 'development dependency', 'development dependencies')} changed`}>
          <Dependencies changes={development} label="Development dependencies" />
        </Aside>
      )}
      {changelog && !releaseNotes && (
        <Aside summary={`New in ${visible(changelog.path ?? '')}`} isOpen>
          {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so the keyboard must reach it. */}
          <pre className="insight-changelog selectable" tabIndex={0}>
            {visibleLines(changelog.text)}
          </pre>
        </Aside>
      )}
    </InsightSection>
  );
}
