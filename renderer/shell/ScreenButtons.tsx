import { ChevronLeft, ChevronRight, X } from 'lucide-react';
import { CommandButton } from '../controls/CommandButton';

export function ScreenButtons() {
  return (
    <div className="header-tools">
      <CommandButton command="close" icon={X} />
      <CommandButton command="back" icon={ChevronLeft} />
      <CommandButton command="forward" icon={ChevronRight} />
    </div>
  );
}
