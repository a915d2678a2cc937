import './changes.css';
import { type CSSProperties, type KeyboardEvent, type MouseEvent, useEffect, useLayoutEffect } from 'react';
import type { Side } from '../../app/model/report';
import { useCommand } from '../commands/registry';
import { ScrollBar } from '../controls/ScrollBar';
import { SideLabels } from '../file/SideLabels';
import { toggleSetting, useSettings } from '../settings/store';
import { KeepPlace } from './KeepPlace';
import { PageSection } from './PageSection';
import { activate, noteAt, openInEditor } from './actions';
import { isCollapsed, isRaw, toggleRaw, toggleWholeFile } from '../comparison/choices';
import { loadFiles, useLoaded } from './loaded-files';
import { goToEnd, goToPosition, scrollBarOfPage, stepChange, stepRow } from './moves';
import { PAGE_ID, currentSpot, followScroll, giveUpMove, scroller, setCursor, spotOf, usePlace } from './place';
import { loadedRows, sectionRows, sections, useSections } from './sections';
import { FILE_LIST, slicesOf } from './slices';
import { useSideways } from './use-sideways';
import { copyFromFiles } from './copy';
import { followPosition } from './follow-position';

const SIDEWAYS_STEP = 80;

function onMouseDown({ target, button }: MouseEvent<HTMLElement>): void {
  const row = (target as Element).closest<HTMLElement>('.page-line');
  if (!row || button !== 0) return;
  const side = (target as Element).closest<HTMLElement>('[data-side]')?.dataset.side as Side | undefined;
  giveUpMove();
  setCursor(spotOf(row), side);
}

function onClick({ target, currentTarget }: MouseEvent<HTMLElement>): void {
  if ((target as Element).matches('.line-number')) noteAt(currentSpot());
  // A button that goes with its row would take the focus with it.
  if (!currentTarget.contains(document.activeElement) || document.activeElement?.matches('[tabindex="-1"]'))
    currentTarget.focus();
}

/** Every changed file in one scroll. */
export function ChangesPane() {
  useSections();
  const { extent, top, cursor, landing } = usePlace();
  const wrap = useSettings((settings) => settings.wrap);
  const isSplit = useSettings((settings) => settings.layout === 'split');
  const sideways = useSideways(wrap);
  const slices = slicesOf(sections(), sectionRows, extent);

  useLayoutEffect(followPosition, []);
  useEffect(() => {
    if (!document.activeElement?.matches('input, [role=tab][data-focus-visible]')) scroller()!.focus();
    return copyFromFiles(scroller()!);
  }, []);
  useEffect(() => {
    const ids = slices.map(({ section }) => section);
    const from = Math.max(0, ids.indexOf(top.section));
    loadFiles(
      [...ids.slice(from), ...ids.slice(0, from).toReversed()].filter((id) => id !== FILE_LIST && !isCollapsed(id)),
      loadedRows,
    );
  });

  useCommand('nextChange', () => stepChange(1));
  useCommand('previousChange', () => stepChange(-1));
  useCommand('openLine', () => openInEditor(currentSpot()));
  useCommand('writeNote', () => noteAt(currentSpot()));
  useCommand('toggleWholeFile', () => toggleWholeFile(currentSpot().section));
  useCommand('nextPresentation', () => {
    const { section } = currentSpot();
    const view = useLoaded.getState().files.get(section)?.view;
    if (isRaw(section) || (view?.kind === 'text' && view.rendition !== null)) toggleRaw(section);
  });
  useCommand('toggleFileList', () => toggleSetting('showFileList'));

  function onKeyDown(event: KeyboardEvent): void {
    const action = {
      ArrowDown: () => stepRow(1),
      ArrowUp: () => stepRow(-1),
      ArrowLeft: () => sideways.slideBy(-SIDEWAYS_STEP),
      ArrowRight: () => sideways.slideBy(SIDEWAYS_STEP),
      Home: () => goToPosition(0),
      End: goToEnd,
      Enter: event.target === event.currentTarget ? () => activate(currentSpot()) : undefined,
    }[event.key];
    if (!action || event.shiftKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  return (
    <div className="changes">
      {isSplit && <SideLabels />}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- It scrolls, and has a cursor. */}
      <div
        id={PAGE_ID}
        className={wrap ? 'page wrapped' : 'page'}
        style={{ '--shift': `${sideways.shift}px` } as CSSProperties}
        role="region"
        aria-label="All changes"
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        tabIndex={0}
        data-takes-focus
        onScroll={followScroll}
        onWheel={({ deltaX, deltaY }) =>
          Math.abs(deltaX) > Math.abs(deltaY) ? sideways.slideBy(deltaX) : giveUpMove()
        }
        onKeyDown={onKeyDown}
        onMouseDown={onMouseDown}
        onClick={onClick}
      >
        <KeepPlace landing={landing}>
          {slices.map((slice) => (
            <PageSection key={slice.section} slice={slice} cursor={cursor} />
          ))}
          <div className="page-tail" />
        </KeepPlace>
      </div>
      <ScrollBar axis="y" {...scrollBarOfPage()} onMove={goToPosition} />
      <ScrollBar axis="x" {...sideways.bar} />
    </div>
  );
}
