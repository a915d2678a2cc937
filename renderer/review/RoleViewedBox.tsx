import { ROLES, type Role } from '../../app/model/roles';
import { useFolds } from '../folds/store';
import { markViewed, useReview } from './store';

/** Marks every file of a role that has something to read. */
export function RoleViewedBox({ role }: { role: Role }) {
  const summary = useFolds((state) => state.summary);
  const files = summary?.files.flatMap((file, id) => (file.role === role && file.needsReading ? id : [])) ?? [];
  const viewed = useReview((state) => files.every((file) => state.viewed.has(file)));
  if (files.length === 0) return null;
  return (
    <label className="viewed-box" title={`Mark every file under ${ROLES[role].name} as viewed`}>
      <input
        type="checkbox"
        aria-label={`All of ${ROLES[role].name} viewed`}
        checked={viewed}
        onChange={() => markViewed(files, !viewed)}
      />
      All viewed
    </label>
  );
}
