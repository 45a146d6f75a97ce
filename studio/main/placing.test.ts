import { expect, test } from "vitest";
import { placeOn } from "./placing";

const laptop = { x: 0, y: 20, width: 1280, height: 780 };
const monitor = { x: 1280, y: 0, width: 2000, height: 1200 };
const onMonitor = { x: 1500, y: 100, width: 1440, height: 900 };

test("the window returns to its screen, is pulled wholly onto it, or is centred when that is unplugged", () => {
  expect(placeOn([laptop, monitor], onMonitor)).toEqual(onMonitor);
  expect(placeOn([laptop], { x: 400, y: -50, width: 1000, height: 700 })).toMatchObject({ x: 280, y: 20 });
  expect(placeOn([laptop], onMonitor)).toEqual({ width: 1280, height: 780 });
});
