/** The CURVE keys of a server and its clients, as two files in a folder. docs/install.md describes them. */
import { generateKeyPairSync } from "node:crypto";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseDocument } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { createAtomically } from "../files/atomic-write.js";
import { readText } from "../files/text.js";

const key = z
  .string()
  .regex(/^[\da-f]{64}$/i, "expected 64 hex digits")
  .transform((digits) => Buffer.from(digits, "hex"));
const serverKeysSchema = z.strictObject({ secretKey: key, clientKey: key });

export type ServerKeys = z.output<typeof serverKeysSchema>;

function newPair(): { publicKey: string; secretKey: string } {
  const { x = "", d = "" } = generateKeyPairSync("x25519").privateKey.export({ format: "jwk" });
  const hex = (text: string) => Buffer.from(text, "base64url").toString("hex");
  return { publicKey: hex(x), secretKey: hex(d) };
}

/** Both files or neither, since half a pair would block every later start. */
function writeKeys(folder: string): void {
  const [server, client] = [newPair(), newPair()];
  const write = (name: string, keys: object) => {
    if (createAtomically(join(folder, name), `${JSON.stringify(keys, null, 2)}\n`, 0o600)) return;
    throw new Error(`${name} is already there, or .${name}.partial is`);
  };
  mkdirSync(folder, { recursive: true });
  write("client.json", { ...client, serverKey: server.publicKey });
  try {
    write("server.json", { secretKey: server.secretKey, clientKey: client.publicKey });
  } catch (error) {
    rmSync(join(folder, "client.json"));
    throw error;
  }
}

/** Makes the keys first, if the folder has none. */
export function openKeys(folder: string): ServerKeys {
  const file = join(folder, "server.json");
  try {
    if (!existsSync(file)) writeKeys(folder);
  } catch (error) {
    throw new InputError(`Cannot keep the keys in ${folder}: ${(error as Error).message}`);
  }
  return parseDocument(readText(file), file, serverKeysSchema);
}
