import { test } from "vitest";
import { build } from "./testing/programs";
import { randomGame } from "./testing/random-games";
import { expectDriversAgree } from "./testing/table";

test.each(Array.from({ length: 30 }, (_, seed) => seed))("random game %i is the same in every driver", (seed) => {
  expectDriversAgree(build(randomGame(seed)), {}, 2);
});
