import { useMemo } from 'react';
import { breakingText, membersText, unreadSentences } from '../../app/model/api-wording';
import type { ApiChange, ApiChangeKind, Insights } from '../../app/model/insights';
import { noteFinder } from '../../app/model/release-notes';
import { formatCount, plural, visible } from '../../app/model/wording';
import { useComparison } from '../comparison/store';
import { useQuery } from '../comparison/use-query';
import { WhichRelease } from '../timeline/WhichRelease';
import { PlaceLink } from './PlaceLink';
import { Rows, type RowsProps } from './Rows';
import { SmallDiffLines } from './SmallDiffLines';
import { Aside, InsightSection } from './InsightSection';
import { useOverview } from '../overview/store';

const WORDS: Record<ApiChangeKind, string> = {
  removed: 'removed',
  added: 'added',
  required: 'now required',
  optional: 'now optional',
  retyped: 'retyped',
  deprecated: 'deprecated',
  changed: 'changed',
};

function Changes({
  releaseNotes = null,
  ...props
}: Omit<RowsProps<ApiChange>, 'children'> & Partial<Pick<Insights, 'releaseNotes'>>) {
  const noteOn = useMemo(() => noteFinder(releaseNotes), [releaseNotes]);
  function noteOf({ grade, symbol }: ApiChange) {
    const note = grade !== 'none' && noteOn(symbol);
    return (
      note && (
        <span className="insight-remark note-on-change">
          {visible(`The notes on ${note.version}: ${note.text.replaceAll('`', '')}`)}
        </span>
      )
    );
  }
  const prefix = `${useComparison((state) => state.sides?.new.name)}.`;
  const nameOf = ({ symbol }: ApiChange) => visible(symbol.startsWith(prefix) ? symbol.slice(prefix.length) : symbol);
  const byDiff = Map.groupBy(props.items, ({ diff }) => JSON.stringify(diff));
  function detailOf(change: ApiChange) {
    if (!change.diff) return change.detail !== null && <span className="muted"> {visible(change.detail)}</span>;
    const first = byDiff.get(JSON.stringify(change.diff))![0]!;
    return first === change ? (
      <SmallDiffLines diff={change.diff} />
    ) : (
      <span className="muted"> as {nameOf(first)} above</span>
    );
  }
  return (
    <Rows {...props}>
      {(each) => (
        <>
          <span
            className={`insight-tag ${each.breaking ? 'high' : each.grade === 'may-break' ? 'medium' : each.change}`}
          >
            {WORDS[each.change]}
          </span>
          <span className="insight-text">
            <code>{nameOf(each)}</code>
            {each.breaking && <strong className="insight-breaking"> breaking</strong>}
            {each.grade === 'may-break' && <span className="insight-may-break"> may break</span>}
            {detailOf(each)}
            {each.members && <span className="muted"> {visible(membersText(each.members))}</span>}
            {noteOf(each)}
          </span>
          <WhichRelease
            subject={{ kind: 'api', symbol: each.symbol, change: each.change, detail: each.detail }}
            about={`${each.symbol}: ${WORDS[each.change]}`}
          />
          <PlaceLink place={each} />
        </>
      )}
    </Rows>
  );
}

/** More than either list shows at first. */
const FIRST_FETCHED = 40;

export function ApiSection({ apiCompared, apiNotes, apiUnread, degraded, releaseNotes }: Insights) {
  const shown = useOverview((state) => state.shownRows);
  const answer = useQuery('apiRows', {
    changes: shown['API changes'] ?? FIRST_FETCHED,
    additions: shown['API additions'] ?? FIRST_FETCHED,
  });
  if (!answer?.value)
    return (
      <InsightSection title="Breaking changes" summary={answer?.error ?? 'Reading…'}>
        {null}
      </InsightSection>
    );
  const { changes, additions, counts } = answer.value;
  const unread = degraded.filter(({ stage }) => stage === 'api');
  const isSilent = counts.breaking + counts.mayBreak + apiUnread.length === 0;
  const summary = [
    ...(isSilent ? [] : [breakingText(counts, apiUnread.length > 0, ' · ')]),
    ...(['changed', 'added'] as const).flatMap((word) =>
      counts[word] > 0 ? `${formatCount(counts[word])} ${word}` : [],
    ),
  ];
  const none = apiCompared ? 'No API change was found' : 'Not compared';
  return (
    <InsightSection title="Breaking changes" summary={summary.join(' · ') || none}>
      <p className="muted">{visible([...apiNotes, ...unreadSentences(apiUnread)].join(' '))}</p>
      <Changes
        releaseNotes={releaseNotes}
        items={changes}
        total={counts.breaking + counts.mayBreak + counts.changed}
        first={4}
        label="API changes"
      />
      {counts.added > 0 && (
        <Aside summary={plural(counts.added, 'addition')}>
          <Changes items={additions} total={counts.added} first={20} label="API additions" />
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
    </InsightSection>
  );
}
