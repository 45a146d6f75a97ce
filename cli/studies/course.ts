/** How the games of a simulation went, whoever won them, for people. */
import { courseOf, type Rate, type Totals } from "../../runtime/index";
import { grouped } from "../../runtime/values/words";
import { percent, type Terminal } from "../terminal";

const MOST_PICKS = 60;

export function withRange({ rate, low, high }: Rate): string {
  return `${percent(rate, 1)} (${percent(low, 1)} to ${percent(high, 1)})`;
}

export function signed(value: number, digits: number): string {
  return `${value > 0 ? "+" : ""}${value.toFixed(digits)}`;
}

export function showCourse(terminal: Terminal, totals: Totals): void {
  const { firstSeat, leads, picks } = courseOf(totals);
  const points = (share: number): string => signed(share * 100, 1);
  const rows = [
    ...(firstSeat?.low == null
      ? []
      : [
          [
            "The first seat's edge, in points",
            `${points(firstSeat.mean)} (${points(firstSeat.low)} to ${points(firstSeat.high)})`,
          ],
        ]),
    ...leads.map((lead) => [`The leader after ${percent(lead.at, 0)} of a game wins`, withRange(lead)]),
  ];
  if (rows.length > 0) terminal.heading("Seats and leads");
  terminal.table(rows, "lr");
  if (picks.length === 0) return;

  terminal.heading("Picks");
  const fared = (rate: Rate | null): string => (rate ? withRange(rate) : "");
  terminal.table(
    [
      ["", "", "offers", "taken", "its takers win", "those who pass it up win"],
      ...picks
        .slice(0, MOST_PICKS)
        .map(({ purpose, row, offered, rate, takers, others }, index) => [
          picks[index - 1]?.purpose === purpose ? "" : purpose,
          ...[row, grouped(offered), withRange(rate), fared(takers), fared(others)],
        ]),
    ],
    "llrrrr",
  );
  if (picks.length > MOST_PICKS) terminal.say(`  and ${picks.length - MOST_PICKS} more, which --json lists.`);
}
