import { type ReactNode, useId } from 'react';
import { useOverview } from '../overview/store';

export function InsightSection({ title, summary, children }: { title: string; summary: string; children: ReactNode }) {
  const id = useId();
  return (
    <section className="insight" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        <span className="muted">{summary}</span>
      </header>
      {children}
    </section>
  );
}

/** A part of a section that can be closed, and is at first unless `isOpen`. */
export function Aside({
  summary,
  id = summary,
  isOpen = false,
  children,
}: {
  summary: string;
  /** Under which it is remembered, if others have the same summary. */
  id?: string;
  isOpen?: boolean;
  children: ReactNode;
}) {
  const open = useOverview((state) => state.asides[id] ?? isOpen);
  return (
    <details
      className="insight-aside"
      open={open}
      onToggle={({ newState }) =>
        useOverview.setState(({ asides }) => ({ asides: { ...asides, [id]: newState === 'open' } }))
      }
    >
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
