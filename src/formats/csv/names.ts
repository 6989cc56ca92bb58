/** The spellings of a column's name. */

const UNIT_SUFFIX = /[([]([^()[\]]*)[)\]]$/;

export function fold(text: string): string {
  return text.normalize("NFKC").trim().toLowerCase();
}

/** What two spellings of one name share: "Angle_Deg", "angle deg" and "angleDeg" are all "angledeg". Drops "(unit)". */
export function columnKey(name: string): string {
  return fold(name)
    .replace(UNIT_SUFFIX, "")
    .replace(/[\s_.\-"]/g, "");
}

/** The unit in brackets at the end of a name, in lower case, or "". */
export function columnUnit(name: string): string {
  return UNIT_SUFFIX.exec(fold(name))?.[1].trim() ?? "";
}
