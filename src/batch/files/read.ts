/** Opens a batch file, or stdin for "-", and tells its format from its first bytes. */
import { createReadStream, statSync } from "node:fs";
import { addAbortSignal } from "node:stream";
import { text as allText } from "node:stream/consumers";
import { fileFailure } from "../../formats/failure.ts";
import { withSource } from "../../formats/source.ts";
import { type Decode, decoderFor } from "../../formats/text.ts";
import { InputError } from "../../input/error.ts";
import type { Reading } from "../arrays/shot-collector.ts";
import type { Shots } from "../arrays/shots.ts";
import { readJsonLines } from "./read-json-lines.ts";

/** Enough to tell the format and the encoding, even from a pipe that hands over a byte at a time. */
const HEAD_BYTES = 4096;
const PARQUET = "PAR1";

/** Whether the threads can read the file for themselves. `readShots` says what is wrong with one that cannot be read. */
export async function isParquetFile(path: string): Promise<boolean> {
  try {
    if (path === "-" || !statSync(path).isFile()) return false;
    return (await allText(createReadStream(path, { end: PARQUET.length - 1 }))) === PARQUET;
  } catch {
    return false;
  }
}

/** The shots of a CSV or JSON Lines file. Every error names the file. */
export async function* readShots(path: string, reading: Reading, signal?: AbortSignal): AsyncGenerator<Shots> {
  const stream = path === "-" ? process.stdin : createReadStream(path);
  try {
    const chunks: AsyncIterableIterator<Buffer> = (signal ? addAbortSignal(signal, stream) : stream)[
      Symbol.asyncIterator
    ]();
    const head = await readHead(chunks);
    const stats = path === "-" ? undefined : statSync(path);
    if (head.toString("latin1", 0, PARQUET.length) === PARQUET) {
      throw new InputError("Parquet is read from its end, so it must be a file, not a pipe.");
    }
    const decode = decoderFor(head);
    const start = decode(head);
    if (/^\s*\[\s*[{[\]]/.test(start))
      throw new InputError("the file is one JSON list. Put each object on a line of its own.");
    if (stats?.isFile())
      reading.onTotal(Math.round((start.split("\n").length * stats.size) / Math.max(head.length, 1)));
    const text = textOf(start, chunks, decode);
    const read = /^\s*\{/.test(start) ? readJsonLines : (await import("./read-csv.ts")).readCsv;
    yield* read(text, reading);
  } catch (error) {
    throw signal?.aborted ? signal.reason : withSource(reading.source, fileFailure(error, reading.source, "read"));
  } finally {
    stream.destroy();
  }
}

async function readHead(chunks: AsyncIterator<Buffer>): Promise<Buffer> {
  let head = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const { done, value } = await chunks.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  return head;
}

async function* textOf(start: string, rest: AsyncIterable<Buffer>, decode: Decode): AsyncGenerator<string> {
  yield start;
  for await (const chunk of rest) yield decode(chunk);
  yield decode();
}
