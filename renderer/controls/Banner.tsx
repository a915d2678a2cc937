import { Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export function Banner({ warning = false, children }: { warning?: boolean; children: ReactNode }) {
  return (
    <div className={warning ? 'banner warning' : 'banner'} role="note">
      {warning ? <TriangleAlert aria-hidden /> : <Info aria-hidden />}
      <span>{children}</span>
    </div>
  );
}
