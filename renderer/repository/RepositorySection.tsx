import {
  type SourceFile,
  commitSentences,
  isRealDifference,
  sourceCounts,
  sourceSentence,
  sourceStatusText,
  uncommittedSentence,
} from '../../app/model/repository';
import { ROLES } from '../../app/model/roles';
import { formatCount, plural, visible } from '../../app/model/wording';
import { selectWhenListed } from '../comparison/lifetime';
import { jumpTo } from '../comparison/position';
import { PathText } from '../controls/PathText';
import { Aside, InsightSection } from '../insights/InsightSection';
import { PlaceLink } from '../insights/PlaceLink';
import { Rows } from '../insights/Rows';
import { openDifferences, useRepository } from './store';

function FileRows({ files, label, onOpen }: { files: SourceFile[]; label: string; onOpen?(path: string): void }) {
  return (
    <Rows items={files} first={5} label={label}>
      {(file) => (
        <>
          <span className={isRealDifference(file) ? 'insight-tag medium' : 'insight-tag'}>
            {sourceStatusText(file)}
          </span>
          <span className="insight-text source-file">
            <PathText path={file.path} /> <span className="muted">{visible(file.remark ?? '')}</span>
          </span>
          {onOpen && (
            <button
              className="insight-place"
              aria-label={`Open ${visible(file.path)}`}
              onClick={() => onOpen(file.path)}
            >
              {ROLES[file.role!].name}
            </button>
          )}
        </>
      )}
    </Rows>
  );
}

export function RepositorySection() {
  const checked = useRepository((state) => state.checked);
  if (!checked) return null;
  const { check, uncommitted } = checked;
  const real = check.files.filter(isRealDifference);
  const explained = check.files.filter((file) => file.explained !== null);
  function openFile(path: string): void {
    openDifferences(checked!);
    jumpTo({ view: 'file' });
    selectWhenListed(path);
  }
  return (
    <InsightSection title="Repository" summary={sourceSentence(check)}>
      {real.length > 0 && <p>{uncommittedSentence(uncommitted, check.commit)}</p>}
      <Rows items={uncommitted} first={5} label="Changed running code that is not in the commit">
        {({ path, lines }) => (
          <>
            <span className="insight-tag medium">not in the commit</span>
            <span className="insight-text source-file">
              <PathText path={path} />
            </span>
            <PlaceLink
              place={{ side: 'new', path, line: lines[0]?.[0] ?? null }}
              label={
                lines.length > 0
                  ? plural(
                      lines.reduce((sum, [first, last]) => sum + last - first + 1, 0),
                      'line',
                    )
                  : 'binary'
              }
            />
          </>
        )}
      </Rows>
      {real.length > 0 && (
        <Aside summary={`${plural(real.length, 'file')} unlike the commit`} isOpen={uncommitted.length === 0}>
          <FileRows files={real} label="Files unlike the commit" onOpen={openFile} />
        </Aside>
      )}
      {explained.length > 0 && (
        <Aside summary={`${formatCount(explained.length)} with no real difference`}>
          <FileRows files={explained} label="Files with no real difference" />
        </Aside>
      )}
      <p className="insight-remark selectable">
        {visible([`${check.repository}:`, sourceCounts(check), ...commitSentences(check)].join(' '))}{' '}
        {real.length > 0 && (
          <button className="insight-action" onClick={() => openDifferences(checked)}>
            Compare the commit with the package
          </button>
        )}
      </p>
    </InsightSection>
  );
}
