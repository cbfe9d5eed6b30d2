/**
 * Finds characters that Python cannot read in code pasted from a web page, document or console.
 * Valid strings and comments are skipped, because they may contain any character.
 */

/** @typedef {"quote" | "space" | "dash" | "tab" | "prompt"} PasteErrorKind */
/** @typedef {{kind: PasteErrorKind, from: number, to: number, insert: string}} PasteError */

const PROMPT = /[ \u00a0]*(?:>>>|In \[\d+\]:)(?:[ \u00a0]|$)/my;
const CONTINUATION = /[ \u00a0]*\.\.\.:?(?:[ \u00a0]|$)/my;
// Python ignores the indent of a blank line or a comment.
const INDENT = /[ \t]+(?=[^ \t\n#])/y;
const COMMENT = /#[^\n]*/y;
const OPENING_QUOTE = /["“”„]{3}|['‘’‚]{3}|["“”„'‘’‚]/y;
const F_STRING_FIELD = /\{\{|\{[^{}\n]*\}/y;
const CLOSING_DOUBLE = /["“”]/;
// An apostrophe inside a word does not close the string.
const CLOSING_SINGLE = /['‘’](?!\p{L})/u;

/** @type {[PasteErrorKind, RegExp, string][]} */
const REPLACEMENTS = [
  ["space", /[\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/, " "],
  ["space", /[\u00ad\u200b-\u200f\u2060\ufeff]/, ""],
  ["dash", /[\u2010-\u2015\u2212]/, "-"],
];

/**
 * @param {string} source
 * @returns {PasteError[]} In order, and never overlapping.
 */
export function findPasteErrors(source) {
  /** @type {PasteError[]} */
  const errors = [];
  let at = 0;
  let afterPrompt = false;
  let indentsWithSpaces = false;

  /** @type {(kind: PasteErrorKind, length: number, insert: string) => void} */
  const replace = (kind, length, insert) => {
    if (source.slice(at, at + length) !== insert) {
      errors.push({ kind, from: at, to: at + length, insert });
    }
    at += length;
  };

  function startLine() {
    const prompt = match(PROMPT, source, at) || (afterPrompt && match(CONTINUATION, source, at));
    afterPrompt = Boolean(prompt);
    if (prompt) replace("prompt", prompt.length, "");
    const indent = match(INDENT, source, at);
    indentsWithSpaces ||= indent.includes(" ");
    const spaces = indent.replace(/ {0,3}\t| {4}/g, "    ");
    replace("tab", indent.length, spaces);
  }

  /** @param {string} opening */
  function readString(opening) {
    const quote = (/["“”„]/.test(opening) ? '"' : "'").repeat(opening.length);
    const validEnd = opening === quote ? findClosingQuote(source, at, quote) : -1;
    replace("quote", quote.length, quote);
    const end = validEnd >= 0 ? validEnd : findIntendedClosingQuote(source, at, quote);
    if (end >= 0) {
      at = end;
      replace("quote", quote.length, quote);
    } else {
      at = quote.length === 3 ? source.length : lineEnd(source, at);
    }
  }

  startLine();
  while (at < source.length) {
    const character = source.charAt(at);
    const opening = match(OPENING_QUOTE, source, at);
    const rule = character > "~" && REPLACEMENTS.find(([, pattern]) => pattern.test(character));
    if (opening) readString(opening);
    else if (rule) replace(rule[0], 1, rule[2]);
    else at += match(COMMENT, source, at).length || 1;
    if (character === "\n") startLine();
  }
  return errors.filter(({ kind }) => kind !== "tab" || indentsWithSpaces);
}

/** @type {(pattern: RegExp, source: string, at: number) => string} */
function match(pattern, source, at) {
  pattern.lastIndex = at;
  return pattern.exec(source)?.[0] ?? "";
}

/** @type {(source: string, at: number) => number} */
function lineEnd(source, at) {
  const end = source.indexOf("\n", at);
  return end < 0 ? source.length : end;
}

/**
 * Returns the index where Python would close the string that opens at `start`, or -1.
 * @type {(source: string, start: number, quote: string) => number}
 */
function findClosingQuote(source, start, quote) {
  const hasFields = /(?:^|\W)r?[ft]r?$/i.test(source.slice(Math.max(0, start - 3), start));
  let at = start + quote.length;
  while (at < source.length && (quote.length === 3 || source[at] !== "\n")) {
    if (source.startsWith(quote, at)) return at;
    at += source[at] === "\\" ? 2 : (hasFields && match(F_STRING_FIELD, source, at).length) || 1;
  }
  return -1;
}

/**
 * Returns the index where the string would close if curly quotes were straight, or -1.
 * @type {(source: string, from: number, quote: string) => number}
 */
function findIntendedClosingQuote(source, from, quote) {
  const isDouble = quote.startsWith('"');
  const line = source.slice(from, lineEnd(source, from));
  const found =
    quote.length === 3
      ? source.slice(from).search(isDouble ? /["“”]{3}/ : /['‘’]{3}/)
      : line.search(isDouble ? CLOSING_DOUBLE : CLOSING_SINGLE);
  return found < 0 ? -1 : from + found;
}
