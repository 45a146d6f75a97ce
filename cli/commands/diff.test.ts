import { expect, test } from "vitest";
import { project } from "../testing/call";

const OLD =
  'game "Duel"\nplayers Ann\nkind Ship { spare_parts = 3 }\nrule spares: Int => (spawn Ship()).spare_parts\nodds "Spares" => spares\n';
const files = {
  "old.rules": OLD,
  "new.rules": OLD.replace("= 3", "= 5"),
  "secret.rules": OLD.replace("{ ", "{ secret "),
};

test("diff says what differs, and writes it as a house rule on the old version", async () => {
  const { call } = project(files);
  expect((await call("diff old.rules old.rules")).out).toBe("The two are the same game.\n");
  expect((await call("diff old.rules new.rules")).out).toBe(
    "The default of `Ship.spare_parts` goes from `3` to `5`.\n",
  );
  expect((await call("diff old.rules new.rules --house MoreSpares -o mine.rules")).code).toBe(0);
  expect((await call(["odds", "mine.rules", "spares == 5", "--house", "MoreSpares"])).out).toContain("100");
});

test.each([
  ["diff old.rules secret.rules --house H -o mine.rules", 1, "is now secret"],
  ["diff old.rules new.rules --house H -o new.rules", 1, "already"],
  ["diff old.rules new.rules --house H -o below/mine.rules", 1, "outside its folder"],
  ["diff old.rules new.rules -o mine.rules", 2, "--house"],
  ["diff old.rules new.rules --house d6", 2, "name"],
])("%s is refused", async (line, code, phrase) => {
  expect(await project(files).call(line)).toMatchObject({ code, err: expect.stringContaining(phrase) });
});
