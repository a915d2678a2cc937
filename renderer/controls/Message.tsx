import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  role?: 'alert';
  children?: ReactNode;
}

/** Fills a pane that has nothing else to show, and says why. */
export function Message({ icon: Icon, title, role, children }: Props) {
  return (
    <div className="message" role={role}>
      <Icon aria-hidden />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
