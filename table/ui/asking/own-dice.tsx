import { Dices } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Waiting } from "../../../runtime/index";
import { Button } from "../../../ui/controls/index";
import { Dice } from "../parts/dice";
import { usePlayerLabel } from "../parts/token";
import { useTable } from "../state/context";
import { Heading } from "./heading";

/** A die with more faces than this is only typed. */
const FEW_FACES = 12;

/** Gives null unless the text is all whole numbers. */
function facesIn(text: string): number[] | null {
  const words = text.split(/[\s,]+/).filter((word) => word !== "");
  return words.every((word) => /^-?\d{1,9}$/.test(word)) ? words.map(Number) : null;
}

export function OwnDice({ roll }: { readonly roll: Extract<Waiting, { kind: "dice" }> }): ReactNode {
  const { session } = useTable();
  const labelOf = usePlayerLabel();
  const [text, setText] = useState("");
  const faces = facesIn(text);
  const next = roll.dice[faces?.length ?? 0];
  const offered = [...new Set(next?.faces)].sort((a, b) => a - b);
  return (
    <>
      <Heading player={roll.isTheirs ? roll.player : null}>
        Roll {roll.pool}
        {roll.rule !== null && ` for ${roll.rule}`}
        {roll.about !== null && ` (${labelOf(roll.about)})`}
      </Heading>
      <form
        className="ask-body"
        onSubmit={(event) => {
          event.preventDefault();
          if (faces && !next) void session.play({ kind: "dice", faces });
        }}
      >
        <code className="ask-rule">{roll.line}</code>
        <input
          className="input"
          aria-label={`What ${roll.pool} shows`}
          aria-invalid={faces === null}
          placeholder="The faces, with spaces between them"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {next && faces && offered.length <= FEW_FACES && (
          <div className="ask-buttons">
            {offered.map((face) => (
              <Button
                key={face}
                variant="quiet"
                className="ask-face"
                aria-label={`${next.die}: ${face}`}
                onClick={() => setText([...faces, face].join(" "))}
              >
                <Dice dice={[{ die: next.die, face, dropped: false }]} size={28} />
              </Button>
            ))}
          </div>
        )}
        <div className="ask-buttons">
          <Button type="submit" variant="primary" disabled={!faces || next !== undefined}>
            Confirm
          </Button>
          <Button icon={Dices} onClick={() => void session.play({ kind: "dice", faces: null })}>
            Roll for me
          </Button>
        </div>
        <p className="ask-hint">If a die explodes or is rolled again, put its further faces straight after it.</p>
      </form>
    </>
  );
}
