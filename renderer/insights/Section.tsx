import { type ReactNode, useId } from 'react';

export function Section({ title, summary, children }: { title: string; summary: string; children: ReactNode }) {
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

/** A part of a section that is closed at first. */
export function Aside({ summary, children }: { summary: string; children: ReactNode }) {
  return (
    <details className="insight-aside">
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
