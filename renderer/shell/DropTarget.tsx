import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { admitDropped } from '../bridge';
import { acceptOffer } from '../home/offers';
import { showError } from './notices';
import type { Side } from '../../app/model/report';

function slotUnder({ clientX, clientY }: DragEvent): Side | null {
  const slot = document.elementsFromPoint(clientX, clientY).find((element) => element.matches('[data-slot]'));
  return (slot?.getAttribute('data-slot') as Side | undefined) ?? null;
}

/** Takes files dropped anywhere on the window. It covers the page, since a drop on an element that has just gone is lost. */
export function DropTarget() {
  const [hovering, setHovering] = useState(false);
  const [aim, setAim] = useState<Side | null>(null);

  useEffect(() => {
    const stop = new AbortController();
    const listen = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void) => {
      const onFiles = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        listener(event);
      };
      window.addEventListener(type, onFiles, { capture: true, signal: stop.signal });
    };
    // A move onto another element is a dragenter alone, and the drop that follows needs it accepted too.
    listen('dragenter', () => flushSync(() => setHovering(true)));
    listen('dragover', (event) => {
      setHovering(true);
      setAim(slotUnder(event));
    });
    listen('dragleave', (event) => setHovering(event.relatedTarget !== null));
    listen('drop', (event) => {
      setHovering(false);
      const slot = slotUnder(event);
      admitDropped([...event.dataTransfer!.files]).then(
        (sources) => acceptOffer({ sources, ordered: false }, slot),
        showError,
      );
    });
    return () => stop.abort();
  }, []);

  return (
    hovering && (
      <div className="drop-target" data-aim={aim}>
        Drop to compare
      </div>
    )
  );
}
