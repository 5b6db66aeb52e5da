/** The CURVE keys of a server and its clients, as two files in a folder. docs/servers.md describes them. */
import { generateKeyPairSync } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseDocument } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";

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

function writeKeys(folder: string): void {
  const [server, client] = [newPair(), newPair()];
  const write = (name: string, keys: object) =>
    writeFileSync(join(folder, name), `${JSON.stringify(keys, null, 2)}\n`, { flag: "wx", mode: 0o600 });
  mkdirSync(folder, { recursive: true });
  write("client.json", { ...client, serverKey: server.publicKey });
  write("server.json", { secretKey: server.secretKey, clientKey: client.publicKey });
}

/** Makes the keys first, if the folder has none. */
export function openKeys(folder: string): ServerKeys {
  const file = join(folder, "server.json");
  let text: string;
  try {
    if (!existsSync(file)) writeKeys(folder);
    text = new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw new InputError(`Cannot keep the keys in ${folder}: ${(error as Error).message}`);
  }
  return parseDocument(text, file, serverKeysSchema);
}
