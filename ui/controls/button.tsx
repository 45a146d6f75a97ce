import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Tooltip } from "./tooltip";

export interface ButtonProps extends ComponentProps<"button"> {
  readonly variant?: "primary" | "plain" | "quiet" | "danger";
  readonly icon?: LucideIcon;
}

export function Button({ variant = "plain", icon: Icon, className = "", children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button button-${variant} ${className}`} {...rest}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}

export interface IconButtonProps extends Omit<ComponentProps<"button">, "children"> {
  readonly icon: LucideIcon;
  /** The button's tooltip, and its name for screen readers. */
  readonly label: string;
}

export function IconButton({ icon: Icon, label, className = "", ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip content={label}>
      <button type="button" aria-label={label} className={`button button-quiet button-icon ${className}`} {...rest}>
        <Icon size={15} aria-hidden />
      </button>
    </Tooltip>
  );
}
