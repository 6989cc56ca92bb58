import { CsvReader, type CsvRow } from "../../formats/csv/reader.ts";
import { InputError } from "../../input/error.ts";
import { explainRow } from "../arrays/explain.ts";
import { InputNames } from "../arrays/input-names.ts";
import { RowForm } from "../arrays/row-form.ts";
import type { Reading } from "../arrays/shot-collector.ts";
import { ShotCollector } from "../arrays/shot-collector.ts";
import type { Shots } from "../arrays/shots.ts";

export async function* readCsv(
  text: AsyncIterable<string>,
  { scene, source, onIgnored }: Reading,
): AsyncGenerator<Shots> {
  const names = new InputNames(scene.ids);
  const table = new CsvReader(source, (keys) => keys.some((key) => names.knows(key)));
  const collector = new ShotCollector(scene);
  let form: RowForm | undefined;

  const formOfHeader = (): RowForm => {
    const made = new RowForm(scene, names, table.header.names, table.header.units);
    onIgnored(made.ignored);
    return made;
  };
  const add = (row: CsvRow): void => {
    form ??= formOfHeader();
    form.begin(collector.total);
    for (const { column, slot } of form.fields) {
      // An empty cell takes a ball out of play, and the end of a file that was cut short must not.
      if (column >= row.cells.length) throw table.fault(row, column, "the row ends before this column");
      form.values[slot] = table.number(row, column) ?? Number.NaN;
    }
    const fault = form.check();
    if (fault) throw new InputError(`row ${row.number}, ${explainRow(fault, form.scene)}`);
    collector.add(form);
  };

  for await (const piece of text) {
    for (const row of table.push(piece)) add(row);
    yield* collector.takeFullBlocks();
  }
  for (const row of table.end()) add(row);
  form ??= formOfHeader();
  yield* collector.takeAll();
}
