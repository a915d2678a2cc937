import { useState } from 'react';
import type { ApiChange, ApiChangeKind, Insights } from '../../app/model/insights';
import { formatCount, plural, visible } from '../../app/model/wording';
import { useComparison } from '../comparison/store';
import { useQuery } from '../comparison/use-query';
import { PlaceLink } from './PlaceLink';
import { Rows, type RowsProps } from './Rows';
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

function Changes(props: Omit<RowsProps<ApiChange>, 'children'>) {
  const prefix = `${useComparison((state) => state.sides?.new.name)}.`;
  return (
    <Rows {...props}>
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

/** More than either list shows at first. */
const FIRST_FETCHED = 40;

export function ApiSection({ apiCompared, apiNotes, degraded }: Insights) {
  const [wanted, setWanted] = useState({ changes: FIRST_FETCHED, additions: FIRST_FETCHED });
  const answer = useQuery('apiRows', wanted);
  if (!answer?.value)
    return (
      <Section title="Could break you" summary={answer?.error ?? 'Reading…'}>
        {null}
      </Section>
    );
  const { changes, additions, counts } = answer.value;
  const unread = degraded.filter(({ stage }) => stage === 'api');
  const summary = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([word, count]) => `${formatCount(count)} ${word}`);
  const none = apiCompared ? 'No API change was found' : 'Not compared';
  return (
    <Section title="Could break you" summary={summary.join(' · ') || none}>
      <p className="muted">{visible(apiNotes.join(' '))}</p>
      <Changes
        items={changes}
        total={counts.breaking + counts.changed}
        onMore={(count) => setWanted({ ...wanted, changes: count })}
        first={Math.min(12, Math.max(5, counts.breaking))}
        label="API changes"
      />
      {counts.added > 0 && (
        <Aside summary={plural(counts.added, 'addition')}>
          <Changes
            items={additions}
            total={counts.added}
            onMore={(count) => setWanted({ ...wanted, additions: count })}
            first={20}
            label="API additions"
          />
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
