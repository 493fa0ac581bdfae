// The language of the events' filter.

/** A quoted phrase, a name with its colon, or a word. */
const TOKEN = /-?"[^"]*"?|[^\s,:"]+:?/g;
const NUMBER = /^-?\d/;

/** @param {string} text @returns {string} */
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A number belongs to the word before it, and any word to a name with a colon before it. @param {string} typed @returns {string[]} */
function termsOf(typed) {
  /** @type {string[]} */
  const terms = [];
  for (const token of typed.match(TOKEN) ?? []) {
    const last = terms.at(-1);
    const joins = last?.endsWith(":") || (NUMBER.test(token) && last !== undefined && !/[\d"]$/.test(last));
    terms.push(joins ? `${terms.pop()} ${token}` : token);
  }
  return terms;
}

/** A lone word may be part of a longer one. A number or a phrase must be whole. @param {string} term @returns {RegExp} */
function patternOf(term) {
  if (!/[\s":]/.test(term) && !NUMBER.test(term)) return new RegExp(escaped(term), "i");
  const phrase = term.replaceAll('"', "").trim();
  const before = NUMBER.test(phrase) ? "(?<![\\w.-])" : /^\w/.test(phrase) ? "(?<!\\w)" : "";
  const after = /\w$/.test(phrase) ? "(?!\\w|\\.\\d)" : "";
  return new RegExp(before + phrase.split(/:?\s+/).map(escaped).join(":?\\s+") + after, "i");
}

/** A test for texts that have every term, and none that follows a minus. Null if all pass. @param {string} typed @returns {((text: string) => boolean) | null} */
export function readFilter(typed) {
  const terms = termsOf(typed).flatMap((term) => {
    const isWanted = !/^-(\D|$)/.test(term);
    const rest = isWanted ? term : term.slice(1);
    return /[^"]/.test(rest) ? [{ isWanted, pattern: patternOf(rest) }] : [];
  });
  return terms.length === 0 ? null : (text) => terms.every(({ isWanted, pattern }) => pattern.test(text) === isWanted);
}
