import { Dice1, Dice2, Dice3, Dice4, Dice5, Dice6 } from "lucide-react";
import type { ReactNode } from "react";
import { cssOf, seatColour } from "../../../scene/index";

const FACES = [Dice1, Dice2, Dice3, Dice4, Dice5, Dice6];
const PLACES = [
  { left: "14%", top: "16%", rotate: "-14deg" },
  { left: "46%", top: "36%", rotate: "17deg" },
  { left: "18%", top: "58%", rotate: "6deg" },
];

/** Each card has the next colour, and a throw of the dice that follows from the game's name. */
export function Cover({ name, place: card }: { readonly name: string; readonly place: number }): ReactNode {
  const seed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_003, 0);
  return (
    <div className="game-cover" style={{ color: cssOf(seatColour(card)) }} aria-hidden>
      {PLACES.map((place, index) => {
        const Face = FACES[Math.floor(seed / 6 ** index) % 6] ?? Dice6;
        return <Face key={place.top} size={44} strokeWidth={1.7} style={place} />;
      })}
    </div>
  );
}
