import type { FileRow } from '../../app/model/comparison-events';
import { plural, visible } from '../../app/model/wording';
import { selectFile, showView } from '../comparison/navigation';
import { Banner } from '../controls/Banner';
import { markLabel, useMarksOf } from './marks';

const SHOWN = 3;

/** A file's findings and breaking changes, above its lines. */
export function FileMarks({ file }: { file: FileRow }) {
  const marks = useMarksOf(file);
  if (marks.length === 0) return null;
  return (
    <Banner warning>
      {marks.slice(0, SHOWN).map((mark, index) => (
        <span key={index} className="file-mark">
          <strong>{markLabel(mark)}</strong> {visible(mark.text)}{' '}
          {mark.line !== null && (
            <button
              className="banner-action"
              onClick={() => selectFile(file.id, { side: mark.side, line: mark.line! })}
            >
              Line {mark.line}
            </button>
          )}
        </span>
      ))}
      {marks.length > SHOWN && (
        <button className="banner-action" onClick={() => showView('overview')}>
          {plural(marks.length - SHOWN, 'other is', 'others are')} in the Overview
        </button>
      )}
    </Banner>
  );
}
