import { useListing } from '../tree/listed-files';
import { showInEditor, showFile } from './navigation';
import type { Target } from './position';

/** The page holds only the files that the tree lists, so any other opens in the editor. */
export function showAnyFile(id: number, target: Target | null = null): void {
  (useListing.getState().listed.some((file) => file.id === id) ? showFile : showInEditor)(id, target);
}
