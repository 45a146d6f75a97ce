import type { Rectangle } from "electron";

type Remembered = Pick<Rectangle, "width" | "height"> & Partial<Pick<Rectangle, "x" | "y">>;

/** Where the window was, kept wholly on its screen. If that screen is gone it has no position, and so is centred. */
export function placeOn(screens: readonly Rectangle[], { x, y, width, height }: Remembered): Remembered {
  const holds = (area: Rectangle): boolean =>
    x !== undefined &&
    y !== undefined &&
    within(x + width / 2, area.x, area.width) &&
    within(y + height / 2, area.y, area.height);
  const own = screens.find(holds);
  const area = own ?? screens[0];
  const size = { width: Math.min(width, area?.width ?? width), height: Math.min(height, area?.height ?? height) };
  if (!own || x === undefined || y === undefined) return size;
  return {
    x: Math.max(own.x, Math.min(x, own.x + own.width - size.width)),
    y: Math.max(own.y, Math.min(y, own.y + own.height - size.height)),
    ...size,
  };
}

function within(point: number, start: number, length: number): boolean {
  return point >= start && point < start + length;
}
