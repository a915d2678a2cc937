import { ROLES } from '../../app/model/roles';
import { visible } from '../../app/model/wording';
import { useFolds } from '../folds/store';

/** A file's role and the reason for it. It takes the room that a header has to spare. */
export function RoleLabel({ file }: { file: number }) {
  const placed = useFolds(({ summary }) => summary?.files[file]);
  const text = placed && `${ROLES[placed.role].name}: ${visible(placed.reason)}`;
  return (
    <span className="role-label muted truncate" title={text}>
      {text}
    </span>
  );
}
