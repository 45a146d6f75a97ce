/** Directions, in whole degrees clockwise from north. */

type Step = readonly [dx: number, dy: number];

// biome-ignore format: one compass each
const SQUARE_STEPS: readonly Step[] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
// biome-ignore format: one compass each
const HEX_STEPS: readonly Step[] = [[1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1]];

/** The lines on which the edge of an arc can run exactly through cells. */
const SPOKE = 15;

export function wrapped(degrees: number): number {
  return ((degrees % 360) + 360) % 360;
}

export function stepToward(facing: number, isHex: boolean): Step {
  const degrees = wrapped(facing);
  return (isHex ? HEX_STEPS[Math.floor(degrees / 60)] : SQUARE_STEPS[Math.round(degrees / 45) % 8]) ?? [0, 0];
}

export function bearingOf(dx: number, dy: number, isHex: boolean): number {
  if (dx === 0 && dy === 0) return 0;
  const [east, south] = isHex ? [dx + dy / 2, (dy * Math.sqrt(3)) / 2] : [dx, dy];
  const exact = (Math.atan2(east, 0 - south) * 180) / Math.PI;
  const nearest = Math.round(exact);
  const onlySeemsOnSpoke = nearest % SPOKE === 0 && Math.abs(exact - nearest) > 1e-9;
  return wrapped(onlySeemsOnSpoke ? nearest + Math.sign(exact - nearest) : nearest);
}

/** How far a direction lies off a facing, in degrees from -179 to 180. */
export function angleOff(facing: number, dx: number, dy: number, isHex: boolean): number {
  return dx === 0 && dy === 0 ? 0 : 180 - wrapped(180 - bearingOf(dx, dy, isHex) + facing);
}
