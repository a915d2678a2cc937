import './timeline.css';
import { History } from 'lucide-react';
import { type TraceQuestion, useHasReleases, useTimeline } from './store';

/** It shows when its row is pointed at. Without a tab stop, the command of the same name is the way from the keyboard. */
export function WhichRelease({ isTabStop = true, ...question }: TraceQuestion & { isTabStop?: boolean }) {
  if (!useHasReleases()) return null;
  return (
    <button
      className="which-release"
      aria-label="Which release?"
      title="Which release?"
      tabIndex={isTabStop ? 0 : -1}
      onClick={() => useTimeline.setState({ dialog: question })}
    >
      <History aria-hidden />
    </button>
  );
}
