/** Reads CSV as spreadsheets save it: any common delimiter, decimal commas, title lines, comments and blank rows. */
import Papa from "papaparse";
import { InputError } from "../../input/error.ts";
import { type CsvHeader, type HeaderTest, readHeader, takeUnitsRow } from "./header.ts";
import { columnKey } from "./names.ts";
import { CsvNumbers } from "./number.ts";

export interface CsvRow {
  /** As a spreadsheet numbers it: from 1, counting the header and blank rows. */
  number: number;
  cells: string[];
}

const MAX_LINES_ABOVE_HEADER = 100;
const MAX_ROW_LENGTH = 1 << 20;
const NO_HEADER: CsvHeader = { names: [], keys: [], units: [], delimiter: "," };

/** Takes a file's text in pieces of any size, and holds no more than one unfinished row of it. */
export class CsvReader {
  /** Complete once the first row has been returned, or `end` has. */
  header = NO_HEADER;
  #numbers = new CsvNumbers(",");
  #pending = "";
  #firstLine: string | undefined;
  #rowsSeen = 0;
  #mayMeetUnits = true;
  readonly #source: string;
  readonly #isHeader: HeaderTest;

  /** `source` names the file in errors. */
  constructor(source: string, isHeader: HeaderTest) {
    this.#source = source;
    this.#isHeader = isHeader;
  }

  /** The rows that this piece completes. */
  push(piece: string): CsvRow[] {
    // A piece may end between the two characters of a Windows line end.
    this.#pending = (this.#pending + piece).replace(/\r\n|\r(?!$)/g, "\n");
    this.#findHeader();
    const rows = this.header === NO_HEADER ? [] : this.#takeRows();
    if (this.#pending.length > MAX_ROW_LENGTH)
      throw this.#unendedRow("is over 1 MB long; is a quotation mark unclosed?");
    return rows;
  }

  end(): CsvRow[] {
    const rows = this.push("\n");
    if (this.header === NO_HEADER) throw this.#missingHeader();
    if (this.#pending !== "") throw this.#unendedRow("has a quotation mark that is never closed");
    return rows;
  }

  /** The index of the column that has the first of these names to be present, in any spelling, or -1. */
  find(...names: string[]): number {
    const { keys } = this.header;
    const key = names.map(columnKey).find((wanted) => keys.includes(wanted));
    if (key === undefined) return -1;
    const column = keys.indexOf(key);
    if (keys.lastIndexOf(key) === column) return column;
    throw new InputError(`${this.#source}: two columns are named ${quote(this.header.names[column])}`);
  }

  text(row: CsvRow, column: number): string {
    return row.cells[column]?.trim() ?? "";
  }

  /** Undefined where the cell is blank or says "NA". */
  number(row: CsvRow, column: number): number | undefined {
    const value = this.#numbers.read(row.cells[column] ?? "");
    if (typeof value === "string") throw this.fault(row, column, `${quote(this.text(row, column))} ${value}`);
    return value;
  }

  fault(row: CsvRow, column: number, cause: string): InputError {
    return new InputError(`${this.#source}: row ${row.number}, column ${quote(this.header.names[column])}: ${cause}`);
  }

  #findHeader(): void {
    while (this.header === NO_HEADER) {
      const end = this.#pending.indexOf("\n");
      if (end < 0) return;
      const line = this.#pending.slice(0, end).replace(/^\ufeff/, "");
      this.#pending = this.#pending.slice(end + 1);
      if (line.trim() !== "") this.#firstLine ??= line;
      this.header = readHeader(line, this.#isHeader) ?? NO_HEADER;
      if (++this.#rowsSeen > MAX_LINES_ABOVE_HEADER) throw this.#missingHeader();
      this.#numbers = new CsvNumbers(this.header.delimiter);
    }
  }

  #takeRows(): CsvRow[] {
    const { delimiter, names } = this.header;
    const parser = new Papa.Parser({ delimiter, newline: "\n" });
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(this.#pending, 0, true);
    this.#pending = this.#pending.slice(meta.cursor);
    const rows: CsvRow[] = [];
    for (const [index, cells] of data.entries()) {
      if (errors[0]?.row === index) throw this.#unendedRow("has a stray quotation mark");
      const number = ++this.#rowsSeen;
      if (cells.every(isBlank) || /^#(\s|$)/.test(cells[0])) continue;
      if (cells.length > names.length && !cells.slice(names.length).every(isBlank)) {
        const hint = delimiter === "," ? " Decimal commas need quotation marks, or semicolons between cells." : "";
        const sizes = `${cells.length} cells, and the header has ${names.length}`;
        throw new InputError(`${this.#source}: row ${number} has ${sizes}.${hint}`);
      }
      const isUnits = this.#mayMeetUnits && takeUnitsRow(this.header, cells);
      this.#mayMeetUnits = false;
      if (!isUnits) rows.push({ number, cells });
    }
    return rows;
  }

  #unendedRow(cause: string): InputError {
    return new InputError(`${this.#source}: row ${this.#rowsSeen + 1} ${cause}`);
  }

  #missingHeader(): InputError {
    if (this.#firstLine === undefined) return new InputError(`${this.#source}: the file is empty`);
    const start = quote(this.#firstLine);
    return new InputError(
      `${this.#source}: found no header row that names the needed columns; the file starts ${start}`,
    );
  }
}

/** Reads a whole file. `table` gives the header and reads the rows' cells. */
export function parseCsv(text: string, source: string, isHeader: HeaderTest): { table: CsvReader; rows: CsvRow[] } {
  const table = new CsvReader(source, isHeader);
  return { table, rows: table.push(text).concat(table.end()) };
}

function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

function quote(text = ""): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
