import { FileWarning } from 'lucide-react';
import type { FileRow } from '../../app/model/comparison-events';
import type { FileView } from '../../app/model/file-view';
import { visible } from '../../app/model/wording';
import { Message } from '../controls/Message';
import { deferred } from '../shell/deferred';
import { BinaryFacts } from './BinaryFacts';
import { BinarySummary } from './BinarySummary';
import { HexDiff } from './HexDiff';
import { ImageDiff } from './ImageDiff';
import { InnerArchiveFacts } from './InnerArchiveFacts';
import { Statements } from './Statements';
import type { Presentation } from './presentations';
import { useFileView } from './use-file-view';

const TextDiff = deferred(async () => (await import('./TextDiff')).TextDiff);

let isWarm = false;

/** Loads Monaco, which takes longer than any click should. */
export function preloadEditor(): void {
  if (isWarm) return;
  isWarm = true;
  TextDiff.preload();
  void import('../monaco/warm-up').then(({ warmUpEditor }) => requestIdleCallback(warmUpEditor));
}

interface Props {
  file: FileRow;
  view: FileView;
  as: Presentation;
  wholeFile: boolean;
}

export function NotShown({ error }: { error: string }) {
  return (
    <Message icon={FileWarning} title="This file could not be shown" role="alert">
      <p>{visible(error)}</p>
    </Message>
  );
}

function Lines({ file, view, wholeFile }: Omit<Props, 'as'>) {
  return (
    <>
      {view.kind === 'text' && view.binary && (
        <div className="binary-changes">
          <BinarySummary binary={view.binary} most={200} />
        </div>
      )}
      <Statements file={file} statements={view.statements} />
      {view.kind === 'text' && <TextDiff file={file} view={view} wholeFile={wholeFile} />}
    </>
  );
}

function OtherLines({ file, as, wholeFile }: Omit<Props, 'view'> & { as: 'raw' | 'strings' }) {
  const answer = useFileView(file.id, as);
  if (answer?.error !== undefined) return <NotShown error={answer.error} />;
  return answer?.view ? (
    <Lines file={file} view={answer.view} wholeFile={wholeFile} />
  ) : (
    <p className="message muted loading">Comparing…</p>
  );
}

/** A file in one of its presentations. `view` is its best one. */
export function Presented({ file, view, as, wholeFile }: Props) {
  if (as === 'best') return <Lines file={file} view={view} wholeFile={wholeFile} />;
  return (
    <div key={`${file.id} ${as}`} className="pane">
      {view.kind === 'binary' && <BinaryFacts file={file} view={view} />}
      {as === 'raw' || as === 'strings' ? (
        <OtherLines file={file} as={as} wholeFile={wholeFile} />
      ) : (
        <Statements file={file} statements={view.statements} />
      )}
      {as === 'hex' && <HexDiff file={file} />}
      {as === 'image' && <ImageDiff file={file.id} />}
      {as === 'archive' && <InnerArchiveFacts file={file.id} openAtOnce />}
    </div>
  );
}
