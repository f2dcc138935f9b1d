// Writes numbers, spans of time and long values for people.

/** @param {string | number} n */
export function count(n) {
  return BigInt(n).toLocaleString("en-US");
}

/**
 * @param {string | number} n
 * @param {string} noun
 */
export function plural(n, noun) {
  return `${count(n)} ${noun}${String(n) === "1" ? "" : "s"}`;
}

/** @param {number} seconds */
export function span(seconds) {
  const units = /** @type {const} */ ([[86400, "days"], [3600, "h"], [60, "min"]]);
  const [size, unit] = units.find(([size]) => seconds >= 2 * size) ?? [1, "s"];
  return `${(seconds / size).toLocaleString("en-US", { maximumFractionDigits: 1 })} ${unit}`;
}

const briefLength = 120;

/**
 * Shortens a value in Go's notation: first its long runs of hex, then its end.
 * @param {string} text
 */
export function brief(text) {
  const short = text.replace(/"(?:[^"\\]|\\.)*"|0x[0-9a-f]{40,}/gi, (token) => (token[0] === '"' ? token : `${token.slice(0, 6)}…${token.slice(-4)}`));
  if (short.length <= briefLength) return short;
  const comma = short.lastIndexOf(", ", briefLength);
  return `${comma > briefLength / 2 ? short.slice(0, comma + 1) : [...short].slice(0, briefLength).join("")} …`;
}

const lineWidth = 44;

/**
 * Breaks a value in Go's notation into indented lines, keeping short parts whole.
 * @param {string} text
 */
export function indent(text) {
  /** @type {{opener: string, items: string[]}[]} */
  const open = [];
  let item = "";
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"|, |[^"{}[\],]+|./gs)) {
    const inner = open.at(-1);
    if (token === "{" || token === "[") {
      open.push({ opener: item + token, items: [] });
      item = "";
    } else if (inner && token === ", ") {
      inner.items.push(item);
      item = "";
    } else if (inner && (token === "}" || token === "]")) {
      const items = [...inner.items, item];
      const flat = items.join(", ");
      const short = flat.length <= lineWidth || items.every((part) => part.length <= 8);
      item = inner.opener + (short ? flat : `\n  ${items.join(",\n").replaceAll("\n", "\n  ")}\n`) + token;
      open.pop();
    } else {
      item += token;
    }
  }
  // A value that was cut short has brackets that never close, and stays as it is.
  return open.length > 0 ? text : item;
}
