import { ArrowLeftRight, ClipboardCopy, Command, Download, RefreshCw } from 'lucide-react';
import { isBeingChecked } from '../../app/model/lanes';
import { branchLabel, decisionOf } from '../../app/model/upgrades';
import { formatCount, visible } from '../../app/model/wording';
import { CommandButton } from '../controls/CommandButton';
import { ProjectTabs } from './ProjectTabs';
import { useQueue } from './store';
import { showQueue } from '../shell/screens';
import { ScreenButtons } from '../shell/ScreenButtons';

function QueueTitle() {
  const name = useQueue(
    ({ queue, source }) => queue?.title.name ?? (source && 'folder' in source ? source.folder.label : null),
  );
  return (
    <h1 className="comparison-title">
      <strong className="truncate">{visible(name ?? 'Upgrades')}</strong>
    </h1>
  );
}

function QueueSides() {
  const queue = useQueue((state) => state.queue);
  if (!queue || queue.survey) return null;
  const { title, branches, project } = queue;
  return (
    <div className="comparison-title" role="group" aria-label="What is compared">
      {project ? (
        <select
          className="version truncate"
          aria-label="Compare with"
          value={project.ref}
          onChange={({ target }) => showQueue({ ...project, ref: target.value })}
        >
          {[...new Set(['HEAD', ...branches, project.ref])].map((ref) => (
            <option key={ref} value={ref}>
              {visible(branchLabel(ref))}
            </option>
          ))}
        </select>
      ) : (
        <span className="version truncate" title={`Old: ${visible(title.old)}`}>
          {visible(title.old)}
        </span>
      )}{' '}
      <span className="muted">→</span>{' '}
      <span className="version truncate" title={`New: ${visible(title.new)}`}>
        {visible(title.new)}
      </span>
    </div>
  );
}

function QueueProgress() {
  const rows = useQueue(({ queue }) => queue?.rows);
  if (!rows?.length) return null;
  const waiting = rows.filter(isBeingChecked).length;
  // Nobody is expected to decide all that is available.
  if (waiting === 0 && rows[0]!.offer) return null;
  const done = waiting > 0 ? rows.length - waiting : rows.filter(decisionOf).length;
  return (
    <p className="totals muted" role="status" aria-label="Progress">
      <progress aria-hidden value={done} max={rows.length} />
      {formatCount(done)} of {formatCount(rows.length)} {waiting > 0 ? 'ready' : 'reviewed'}
    </p>
  );
}

export function QueueHeader() {
  const isPair = useQueue(({ source }) => source?.kind === 'lockfiles');
  const isProject = useQueue(({ queue }) => Boolean(queue?.tabs));
  return (
    <header className="bar comparison-header queue-header">
      <ScreenButtons />
      <QueueTitle />
      <ProjectTabs />
      <QueueSides />
      {isPair && <CommandButton command="swap" icon={ArrowLeftRight} />}
      {isProject && <CommandButton command="refreshQueue" icon={RefreshCw} />}
      <span className="spacer" />
      <QueueProgress />
      <span className="queue-exports">
        <CommandButton command="copyMarkdown" icon={ClipboardCopy} />
        <CommandButton command="exportMarkdown" icon={Download} />
      </span>
      <CommandButton command="palette" icon={Command} />
    </header>
  );
}
