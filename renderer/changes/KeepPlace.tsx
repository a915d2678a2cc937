import { Component, type ReactNode } from 'react';
import { edgeOfSight, elementAt, followScroll, isInSight, rowElements, scroller, spotOf, usePlace } from './place';
import type { PageSpot } from './slices';

interface Props {
  landing: { offset: number };
  children: ReactNode;
}

/** A row, and how far below the header it is. The header itself moves when the labels of the two sides come or go. */
type Anchor = { spot: PageSpot; y: number } | null;

function restore({ spot, y }: NonNullable<Anchor>): void {
  const row = elementAt(spot);
  const drift = row ? row.getBoundingClientRect().top - edgeOfSight() - y : 0;
  // The browser's own anchoring has usually done it already, without cutting a smooth scroll short.
  if (Math.abs(drift) >= 1) scroller()!.scrollTop += drift;
}

/** Holds the text still while rows come and go above it. Only a class can measure just before React commits. */
export class KeepPlace extends Component<Props> {
  override componentDidMount(): void {
    restore({ spot: usePlace.getState().top, y: 0 });
  }

  override getSnapshotBeforeUpdate({ landing }: Props): Anchor {
    if (landing !== this.props.landing) return { spot: usePlace.getState().top, y: this.props.landing.offset };
    const rows = rowElements();
    const edge = edgeOfSight();
    const first = rows.findIndex((row) => row.getBoundingClientRect().bottom >= edge);
    const next = rows[first + 2];
    // A file that loads above the text being read grows upwards.
    const row =
      rows[first]?.matches('.page-loading') && rows[first].getBoundingClientRect().top < edge - 1 && isInSight(next)
        ? next
        : rows[first];
    return row ? { spot: spotOf(row), y: row.getBoundingClientRect().top - edge } : null;
  }

  override componentDidUpdate({ landing }: Props, _state: unknown, anchor: Anchor): void {
    if (anchor) restore(anchor);
    if (landing !== this.props.landing) requestAnimationFrame(followScroll);
  }

  override render(): ReactNode {
    return this.props.children;
  }
}
