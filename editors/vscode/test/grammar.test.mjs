// The grammar, through the tokenizer that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (path) => readFileSync(new URL(path, import.meta.url));
await oniguruma.loadWASM(read("../node_modules/vscode-oniguruma/release/onig.wasm").buffer);
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) =>
    scope === "source.z80" ? JSON.parse(read("../syntaxes/z80.json")) : null,
}).loadGrammar("source.z80");

/** Each coloured piece of a line, with the last word of its scope. */
function colours(line) {
  const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
  return tokens
    .filter((token) => token.scopes.length > 1)
    .map((token) => {
      const kind = token.scopes.at(-1).split(".").at(-2);
      return `${line.slice(token.startIndex, token.endIndex)}=${kind}`;
    })
    .join(" ");
}

for (const [line, expected] of [
  [".loop: LD a, size ; ld", ".loop=function LD=instruction a=register size=other ; ld=line"],
  ["size: db ';', $BC", "size=function db=directive ';'=single $BC=numeric"],
  [" ex af, af' : ret ; '", "ex=instruction af=register af'=register ret=instruction ; '=line"],
  ["LIVES equ 0FFh", "LIVES=function equ=directive 0FFh=numeric"],
  [" wait %1010'0000, b", "wait=macro %1010'0000=numeric b=register"],
  [" db x ? y : end", "db=directive x=other y=other end=other"],
  [
    " nextreg 7, /* fast */ 3",
    "nextreg=instruction 7=numeric /*=block  fast =block */=block 3=numeric",
  ],
]) {
  test(line, () => assert.equal(colours(line), expected));
}
