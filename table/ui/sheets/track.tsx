import type { ReactNode } from "react";
import type { FieldView } from "../../../runtime/index";

/** A longer track is drawn as a bar. */
const MOST_BOXES = 24;

interface TrackProps {
  readonly track: NonNullable<FieldView["track"]>;
  readonly value: number;
}

/** The figure stands beside it, so that it is only a picture. */
export function Track({ track: { least, most, boxes }, value }: TrackProps): ReactNode {
  const first = least < 0 ? least : 1;
  const length = most - first + 1;
  if (length <= 0) return null;
  if (length > MOST_BOXES && boxes.length === 0) {
    return (
      <span className="track track-bar" aria-hidden>
        <span style={{ width: `${Math.max(0, Math.min(100, (100 * (value - first + 1)) / length))}%` }} />
      </span>
    );
  }
  const steps = Array.from({ length: Math.min(length, Math.max(MOST_BOXES, boxes.length)) }, (_, box) => first + box);
  const isFilled = (step: number): boolean => (value < 0 ? step >= value && step < 0 : step > 0 && step <= value);
  return (
    <span className={boxes.length > 0 ? "track track-written" : "track"} aria-hidden={boxes.length === 0}>
      {steps.map((step, box) => (
        <span key={step} data-filled={isFilled(step) || undefined} data-zero={step === 0 || undefined}>
          {boxes[box]}
        </span>
      ))}
    </span>
  );
}
