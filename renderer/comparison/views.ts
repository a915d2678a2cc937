import type { ComponentType } from 'react';
import type { CommandId } from '../../app/model/commands';
import { ChangesPane } from '../changes/ChangesPane';
import { FilePane } from '../file/FilePane';
import { OverviewPane } from '../overview/OverviewPane';
import type { ViewId } from './position';

export interface View {
  id: ViewId;
  label: string;
  command: CommandId;
  Pane: ComponentType;
}

/** The tabs beside the tree, from left to right. */
export const VIEWS: readonly View[] = [
  { id: 'overview', label: 'Overview', command: 'viewOverview', Pane: OverviewPane },
  { id: 'changes', label: 'All changes', command: 'viewChanges', Pane: ChangesPane },
  { id: 'file', label: 'File', command: 'viewFile', Pane: FilePane },
];
