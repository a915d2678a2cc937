import './export.css';
import { Share } from 'lucide-react';
import { Button, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { COMMANDS, COMMAND_IDS, type CommandId } from '../../app/model/commands';
import type { ExportFormat } from '../../app/model/ipc/review';
import { call } from '../bridge';
import { runCommand, useCommand } from '../commands/registry';
import { useComparison } from '../comparison/store';
import { useRepository } from '../repository/store';
import { showNotice } from '../shell/notices';

const EXPORTS = COMMAND_IDS.filter((id) => COMMANDS[id].group === 'export');

const request = () => ({
  comparison: useComparison.getState().id,
  check: useRepository.getState().checked?.commitSide.token,
});

async function save(format: ExportFormat): Promise<void> {
  const name = await call('exportReport', { ...request(), format });
  if (name !== null) showNotice({ kind: 'info', message: `Saved ${name}.` });
}

async function copyMarkdown(): Promise<void> {
  await call('copyMarkdown', request());
  showNotice({ kind: 'info', message: 'Copied the Markdown summary.' });
}

export function ExportMenu() {
  const isCompared = useComparison((state) => state.totals !== null);
  useCommand('exportMarkdown', () => save('markdown'), isCompared);
  useCommand('exportHtml', () => save('html'), isCompared);
  useCommand('exportPatch', () => save('patch'), isCompared);
  useCommand('exportJson', () => save('json'), isCompared);
  useCommand('copyMarkdown', copyMarkdown, isCompared);
  return (
    <MenuTrigger>
      <span title="Export">
        <Button className="button quiet icon" aria-label="Export" isDisabled={!isCompared}>
          <Share aria-hidden />
        </Button>
      </span>
      <Popover className="popover export-menu" placement="bottom end">
        <Menu onAction={(id) => runCommand(id as CommandId)}>
          {EXPORTS.map((id) => (
            <MenuItem key={id} id={id}>
              {COMMANDS[id].label}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
