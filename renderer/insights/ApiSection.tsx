import type { ApiChange, ApiChangeKind, Insights } from '../../app/model/insights';
import { formatCount, plural, visible } from '../../app/model/wording';
import { useComparison } from '../comparison/store';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';
import { Aside, Section } from './Section';

const WORDS: Record<ApiChangeKind, string> = {
  removed: 'removed',
  added: 'added',
  required: 'now required',
  optional: 'now optional',
  retyped: 'retyped',
  deprecated: 'deprecated',
  changed: 'changed',
};

function Changes({ changes, first, label }: { changes: ApiChange[]; first: number; label: string }) {
  const prefix = `${useComparison((state) => state.sides?.new.name)}.`;
  return (
    <Rows items={changes} first={first} label={label}>
      {(each) => (
        <>
          <span className={`insight-tag ${each.breaking ? 'high' : each.change}`}>{WORDS[each.change]}</span>
          <span className="insight-text">
            <code>{visible(each.symbol.startsWith(prefix) ? each.symbol.slice(prefix.length) : each.symbol)}</code>
            {each.breaking && <strong className="insight-breaking"> breaking</strong>}
            {each.detail !== null && <span className="muted"> {visible(each.detail)}</span>}
          </span>
          <PlaceLink place={each} />
        </>
      )}
    </Rows>
  );
}

export function ApiSection({ api, apiNotes, degraded }: Insights) {
  const breaking = api.filter((each) => each.breaking);
  const added = api.filter((each) => each.change === 'added');
  const others = api.filter((each) => !each.breaking && each.change !== 'added');
  const unread = degraded.filter(({ stage }) => stage === 'api');
  const counts = [
    [breaking.length, 'breaking'],
    [others.length, 'changed'],
    [added.length, 'added'],
  ] as const;
  const summary = counts.filter(([count]) => count > 0).map(([count, word]) => `${formatCount(count)} ${word}`);
  const none = apiNotes.some((note) => /^(Compared|No file)/.test(note)) ? 'No API change was found' : 'Not compared';
  return (
    <Section title="Could break you" summary={summary.join(' · ') || none}>
      <p className="muted">{visible(apiNotes.join(' '))}</p>
      <Changes
        changes={[...breaking, ...others]}
        first={Math.min(12, Math.max(5, breaking.length))}
        label="API changes"
      />
      {added.length > 0 && (
        <Aside summary={plural(added.length, 'addition')}>
          <Changes changes={added} first={20} label="API additions" />
        </Aside>
      )}
      {unread.length > 0 && (
        <Aside summary={`${plural(unread.length, 'file')} not read in full`}>
          <Rows items={unread} first={8} label="Files not read in full">
            {({ path, reason }) => (
              <>
                <span className="insight-text">{visible(reason)}</span>
                <PlaceLink place={{ side: 'new', path, line: null }} />
              </>
            )}
          </Rows>
        </Aside>
      )}
    </Section>
  );
}
