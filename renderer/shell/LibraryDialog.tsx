import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { SIDES, type Sides } from '../../app/model/report';
import type { Source } from '../../app/model/source';
import { visible } from '../../app/model/wording';
import { compare } from '../comparison/store';
import { SettingsScreen } from '../settings/SettingsScreen';
import { type OpenDialog, showDialog } from './dialogs';

const close = () => showDialog(null);

function LinkQuestion({ sources }: { sources: Sides<Source> }) {
  const accept = () => {
    close();
    compare(sources);
  };
  return (
    <Dialog role="alertdialog">
      <Heading slot="title">Download and compare?</Heading>
      <p className="muted">A link asks for these two. They come from your own registry, and nothing in them is run.</p>
      <dl className="origin-facts selectable">
        {SIDES.map((side) => {
          const source = sources[side];
          const standIn = side === 'old' ? 'the release before' : 'the latest release';
          return (
            <div key={side}>
              <dt>{side === 'old' ? 'Old' : 'New'}</dt>
              <dd>
                {source.kind === 'published' &&
                  visible(`${source.name} ${source.version ?? `(${standIn})`} on ${source.ecosystem}`)}
              </dd>
            </div>
          );
        })}
      </dl>
      <div className="actions">
        <span className="spacer" />
        <button className="button" onClick={close}>
          Cancel
        </button>
        <button className="button primary" onClick={accept}>
          Download and compare
        </button>
      </div>
    </Dialog>
  );
}

export function LibraryDialog({ dialog }: { dialog: OpenDialog }) {
  return (
    <ModalOverlay className="dialog-backdrop" isOpen isDismissable onOpenChange={close}>
      <Modal className={`dialog-box for-${dialog.kind}`}>
        {dialog.kind === 'link' ? <LinkQuestion sources={dialog.sources} /> : <SettingsScreen onClose={close} />}
      </Modal>
    </ModalOverlay>
  );
}
