import type { HistoryEntry } from '../../app/model/library';
import type { Side } from '../../app/model/report';
import type { Source } from '../../app/model/source';
import { selectWhenListed } from '../comparison/lifetime';
import { compare, showQueue } from '../shell/screens';

export function reopen({ id, labels, selected, upgrades }: HistoryEntry): void {
  if (upgrades !== null) return showQueue({ kind: 'stored', entry: id });
  const source = (side: Side): Source => ({ kind: 'stored', entry: id, side, label: labels[side] });
  compare({ old: source('old'), new: source('new') });
  if (selected !== null) selectWhenListed(selected);
}
