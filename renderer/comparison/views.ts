import type { ComponentType } from 'react';
import type { CommandId } from '../../app/model/commands';
import { FilePane } from '../file/FilePane';
import type { ViewId } from './navigation';

export interface View {
  id: ViewId;
  label: string;
  command: CommandId;
  Pane: ComponentType;
}

/** The tabs beside the tree, from left to right. */
export const VIEWS: readonly View[] = [{ id: 'file', label: 'File', command: 'viewFile', Pane: FilePane }];
