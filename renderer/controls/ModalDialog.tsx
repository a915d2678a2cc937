import type { ReactNode } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';

interface Props {
  label: string;
  className: string;
  onClose(): void;
  children: ReactNode;
}

/** A dialog over the window. Escape or a click outside closes it, and the focus goes back to where it was. */
export function ModalDialog({ label, className, onClose, children }: Props) {
  return (
    <ModalOverlay className="dialog-backdrop" isOpen isDismissable onOpenChange={onClose}>
      <Modal className={`dialog ${className}`}>
        <Dialog aria-label={label}>{children}</Dialog>
      </Modal>
    </ModalOverlay>
  );
}
