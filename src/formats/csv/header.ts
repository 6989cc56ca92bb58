/** Finds a CSV file's header and delimiter, under whatever title lines come first. */
import Papa from "papaparse";
import { columnKey, columnUnit, fold } from "./names.ts";

export interface CsvHeader {
  /** As written, trimmed. */
  names: string[];
  /** The `columnKey` of each name. */
  keys: string[];
  /** In lower case, from "x (mm)", "x [mm]" or a row of units under the header; "" where none is given. */
  units: string[];
  delimiter: string;
}

/** Says whether a line, split into `columnKey`s, is the header that the caller is looking for. */
export type HeaderTest = (keys: string[]) => boolean;

const DELIMITERS = [",", ";", "\t", "|"];
const UNIT = /^[([]?(m|cm|mm|in|ft|px|s|ms|m\/s|km\/h|mph|rad\/s|deg|degrees|°|rad|%|-)[)\]]?$/;

/** Reads `line` as the header, by the delimiter that gives the most columns, or gives undefined if it is not one. */
export function readHeader(line: string, isHeader: HeaderTest): CsvHeader | undefined {
  let best: CsvHeader | undefined;
  for (const delimiter of DELIMITERS) {
    const [cells = []] = Papa.parse<string[]>(line.replace(/^\s*#/, ""), { delimiter, newline: "\n" }).data;
    const keys = cells.map(columnKey);
    if (keys.length <= (best?.keys.length ?? 0) || !isHeader(keys)) continue;
    best = { names: cells.map((cell) => cell.trim()), keys, units: cells.map(columnUnit), delimiter };
  }
  return best;
}

/** If the row under the header holds nothing but units, adds them to the header and says so. */
export function takeUnitsRow(header: CsvHeader, cells: string[]): boolean {
  const units = cells.map((cell) => (cell.trim() === "" ? "" : UNIT.exec(fold(cell))?.[1]));
  if (units.includes(undefined)) return false;
  header.units = header.units.map((unit, column) => (units[column] === "-" ? unit : units[column] || unit));
  return true;
}
