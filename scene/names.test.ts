import { expect, test } from "vitest";
import { commonNamesake, nameBeside } from "./names";

test("options lose a ship's name only where all of them have it", () => {
  const ships = [{ label: "Swift" }, { label: "Crow" }];
  const shortened = (labels) => labels.map((label) => nameBeside(commonNamesake(labels, ships), label));
  expect(shortened(["Swift's pilot", "Swift's gunner"])).toEqual(["Pilot", "Gunner"]);
  for (const labels of [["Swift's pilot", "Crow's pilot"], ["Swift's pilot", "Ada"], ["Tom's dog"]])
    expect(shortened(labels)).toEqual(labels);
});

test("a number alone is no name", () => {
  expect(nameBeside("Ork", "Ork 2")).toBe("Ork 2");
});
