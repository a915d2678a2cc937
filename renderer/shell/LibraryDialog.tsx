import { SIDES, type Sides } from '../../app/model/report';
import type { Source } from '../../app/model/source';
import { visible } from '../../app/model/wording';
import { ModalDialog } from '../controls/ModalDialog';
import { SettingsScreen } from '../settings/SettingsScreen';
import { type OpenDialog, showDialog } from './dialogs';
import { compare } from './screens';
import { endQueue } from '../queue/store';

const close = () => showDialog(null);

function LinkQuestion({ sources }: { sources: Sides<Source> }) {
  const accept = () => {
    close();
    compare(sources);
    endQueue();
  };
  return (
    <ModalDialog label="Download and compare?" className="link-question" onClose={close}>
      <h2>Download and compare?</h2>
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
    </ModalDialog>
  );
}

export function LibraryDialog({ dialog }: { dialog: OpenDialog }) {
  return dialog.kind === 'link' ? <LinkQuestion sources={dialog.sources} /> : <SettingsScreen onClose={close} />;
}
