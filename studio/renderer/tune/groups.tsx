/** The forms and grids of the Tune view. */
import { Plus, Trash2, Undo2 } from "lucide-react";
import { type ClipboardEvent, type ReactNode, useId, useState } from "react";
import type { TunableForm, TunableTable } from "../../../compiler/index";
import type { GameChoice } from "../../../table/engine/index";
import { typedFor } from "../../../table/ui/start/switching";
import { Button, Prose } from "../../../ui/controls/index";
import { Cell } from "./cell";
import type { Found } from "./search";
import type { Tuner } from "./tuner";

interface GroupProps {
  readonly tuner: Tuner;
  readonly found: Found;
  readonly choice: GameChoice;
}

export function Group(props: GroupProps): ReactNode {
  const { group } = props.found;
  return (
    <section className="tune-group" aria-label={group.title} data-group={group.name}>
      <h2>{group.title}</h2>
      {group.doc && (
        <p>
          <Prose text={group.doc} />
        </p>
      )}
      {group.kind === "form" ? <Form {...props} form={group} /> : <Grid {...props} table={group} />}
    </section>
  );
}

function Form({ tuner, found, choice, form }: GroupProps & { readonly form: TunableForm }): ReactNode {
  const id = useId();
  return (
    <table className="tune-form">
      <tbody>
        {found.rows.flatMap((index) => {
          const entry = form.entries[index];
          if (!entry) return [];
          const { doc, value } = entry;
          const typed = typedFor(choice, value.path.join("."));
          return (
            <tr key={`${value.path.join(".")} ${value.inside}`}>
              <th scope="row">
                <label htmlFor={`${id}-${index}`}>{value.label}</label>
              </th>
              <td>
                <Cell tuner={tuner} value={value} id={`${id}-${index}`} />
              </td>
              <td>
                <Prose text={doc ?? ""} />
                {typed !== undefined && <strong> Your own value under Settings, {typed}, overrides this.</strong>}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Grid({ tuner, found, table }: GroupProps & { readonly table: TunableTable }): ReactNode {
  const rows = found.rows.flatMap((index) => table.rows[index] ?? []);
  const columns = found.columns.flatMap((index) => {
    const column = table.columns[index];
    return column ? { ...column, index } : [];
  });
  // The rows are headed by their names already, so the numbers get the room that is in view.
  columns.sort((a, b) => Number(a.name === "name") - Number(b.name === "name"));
  const pasteAt = (row: number, column: number, text: string): void => {
    const names = (list: readonly { readonly name: string }[]): string[] => list.map(({ name }) => name);
    const inPlay = rows.slice(row).filter(({ status }) => status !== "removed");
    void tuner.apply({ table, text, rows: names(inPlay), columns: names(columns.slice(column)) });
  };
  const hasDocs = rows.some(({ doc }) => doc);
  return (
    <>
      <div className="tune-scroll">
        <table className="tune-grid">
          <thead>
            <tr>
              <td />
              {columns.map(({ name, label }) => (
                <th key={name} scope="col">
                  {label}
                </th>
              ))}
              <td colSpan={hasDocs ? 2 : 1} />
            </tr>
          </thead>
          <tbody>
            {rows.map((row, down) => (
              <tr key={row.name} data-status={row.status}>
                <th scope="row">{row.label}</th>
                {columns.map(({ name, index }, across) => {
                  const value = row.cells[index];
                  return (
                    <td key={name} inert={row.status === "removed"}>
                      {value && <Cell tuner={tuner} value={value} onPaste={(text) => pasteAt(down, across, text)} />}
                    </td>
                  );
                })}
                <td className="tune-row-tool">
                  <button
                    type="button"
                    className="tune-row-button"
                    title={row.status === "removed" ? "Put this row back" : "Take this row out"}
                    aria-label={row.status === "removed" ? `Put ${row.label} back` : `Take ${row.label} out`}
                    onClick={({ detail }) =>
                      detail < 2 && void tuner.apply([{ kind: "toggle", table: table.name, row }])
                    }
                  >
                    {row.status === "removed" ? <Undo2 size={13} aria-hidden /> : <Trash2 size={13} aria-hidden />}
                  </button>
                </td>
                {hasDocs && (
                  <td className="tune-row-doc">
                    <Prose text={row.doc ?? ""} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length === table.rows.length && <NewRow tuner={tuner} table={table} />}
    </>
  );
}

function NewRow({ tuner, table }: { readonly tuner: Tuner; readonly table: TunableTable }): ReactNode {
  const [label, setLabel] = useState("");
  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    void tuner.apply({ table, text, rows: [], columns: [] });
  }
  return (
    <form
      className="tune-new-row"
      onSubmit={async (event) => {
        event.preventDefault();
        setLabel("");
        if (!(await tuner.apply([{ kind: "add", table, label, cells: {} }]))) setLabel(label);
      }}
    >
      <input
        className="input"
        aria-label={`New row of ${table.title}`}
        placeholder="Name a new row, or paste rows"
        value={label}
        data-typing={label !== ""}
        onChange={({ target }) => setLabel(target.value)}
        onPaste={paste}
      />
      {label.trim() !== "" && (
        <Button type="submit" icon={Plus}>
          Add row
        </Button>
      )}
    </form>
  );
}
