// Errors, warnings and notes as list items, with their places, hints and fixes.

import { button, make, prose } from "./dom.js";
import { locate } from "./text.js";
import { say } from "./words.js";

/** @import { Diagnostic, Fix, Place } from "./api.js" */

/**
 * What a click on a diagnostic can do to the text that it was made for.
 * @typedef {object} Remedies
 * @property {string} file The editor's file, as places name it.
 * @property {string} text
 * @property {(place: Partial<Place>) => void} select
 * @property {(fix: Fix) => void} apply
 * @property {(block: number) => void} pickBlock
 */

const LONGEST_QUOTE = 40;

/**
 * @param {Diagnostic[]} diagnostics
 * @param {Remedies} remedies
 */
export function items(diagnostics, remedies) {
  return diagnostics.map((diagnostic) => item(diagnostic, remedies));
}

/**
 * @param {Fix} fix
 * @param {Remedies} remedies
 */
export function fixButton(fix, remedies) {
  return button(say("fix", fix.message), () => remedies.apply(fix), "fix");
}

/**
 * @param {Diagnostic} diagnostic
 * @param {Remedies} remedies
 */
function item(diagnostic, remedies) {
  const { severity, message, label, excerpt, related = [], hints = [], calls = [], fix, blocks = 0 } = diagnostic;
  const link =
    diagnostic.file === remedies.file ? [placeButton(say("line", diagnostic.line), diagnostic, remedies)] : [];
  const row = make("li", severity, make("b", "", say(severity)), ...link, ...prose(message));
  if (excerpt) {
    row.append(make("pre", "", excerpt));
  } else {
    if (label) row.append(remark({ ...diagnostic, message: label }, remedies));
    row.append(...related.map((place) => remark(place, remedies)));
  }
  row.append(...hints.map((hint) => make("p", "", ...prose(hint))));
  if (calls.length) row.append(make("p", "", say("calls"), calls.map((call) => call.message).join(" ← ")));
  if (fix?.file === remedies.file) row.append(fixButton(fix, remedies));
  for (let block = 1; block <= blocks; block++) {
    row.append(button(say("block", block), () => remedies.pickBlock(block)));
  }
  return row;
}

/**
 * Some words about a place, after its code.
 * @param {Partial<Place> & {message: string}} place
 * @param {Remedies} remedies
 */
function remark(place, remedies) {
  const words = prose(place.message);
  if (place.line === undefined) return make("p", "", ...words);
  if (place.file !== remedies.file) return make("p", "", say("inContext", place.line), ...words);
  const { start, end } = locate(remedies.text, place);
  const code = remedies.text.slice(start, end).trim();
  const isQuotable = code && code.length <= LONGEST_QUOTE && !code.includes("`");
  return make("p", "", placeButton(isQuotable ? `\`${code}\`` : say("line", place.line), place, remedies), ...words);
}

/**
 * @param {string} label
 * @param {Partial<Place>} place
 * @param {Remedies} remedies
 */
function placeButton(label, place, remedies) {
  return button(label, () => remedies.select(place), "place");
}
