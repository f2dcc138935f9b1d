// Reads a list that was typed as JSON, or as the page shows one:
// [{Owner: alice, Price: 1.5 ether}].

const quoted = /"(?:[^"\\]|\\.)*"/y;
const bareValue = /[^"[\]{},\n]+/y;
const bareKey = /[^"[\]{},:\s]+/y;
const literals = new Map([["true", true], ["false", false], ["null", null], ["nil", null]]);

/** The server refuses deeper JSON too. */
const mostDepth = 64;

/**
 * Returns a list for the server, or throws a SyntaxError. Numbers become strings,
 * since JavaScript would round those past 2^53.
 * @param {string} text
 * @returns {unknown}
 */
export function parseList(text) {
  const reader = new Reader(text);
  if (!reader.take(/\[/y)) throw reader.expected("[");
  const list = reader.items("]", () => reader.value(1));
  if (reader.take(/$/y) === undefined) throw reader.expected("nothing more");
  return list;
}

class Reader {
  #at = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /**
   * Skips spaces, and then moves past what a sticky pattern matches, if it does.
   * @param {RegExp} pattern
   */
  take(pattern) {
    while (/\s/.test(this.text.charAt(this.#at))) this.#at++;
    pattern.lastIndex = this.#at;
    const token = pattern.exec(this.text)?.[0];
    this.#at += token?.length ?? 0;
    return token;
  }

  /** @param {string} what */
  expected(what) {
    const rest = this.text.slice(this.#at, this.#at + 20);
    return new SyntaxError(`${what} should come ${rest ? `at “${rest}”` : "at the end"}`);
  }

  /**
   * Reads items up to a closing bracket. Commas or line breaks separate them.
   * @template T
   * @param {"]" | "}"} closer
   * @param {() => T} item
   */
  items(closer, item) {
    const items = [];
    while (!this.take(closer === "]" ? /]/y : /}/y)) {
      if (this.#at === this.text.length) throw this.expected(closer);
      items.push(item());
      this.take(/,/y);
    }
    return items;
  }

  /**
   * @param {number} depth
   * @returns {unknown}
   */
  value(depth) {
    if (depth > mostDepth) throw new SyntaxError(`it nests more than ${mostDepth} deep`);
    if (this.take(/\[/y)) return this.items("]", () => this.value(depth + 1));
    if (this.take(/{/y)) return this.#object(depth);
    const string = this.take(quoted);
    if (string) return unquote(string);
    const word = this.take(bareValue)?.trim();
    if (!word) throw this.expected("a value");
    return literals.has(word) ? literals.get(word) : word;
  }

  /** @param {number} depth */
  #object(depth) {
    const members = new Map();
    this.items("}", () => {
      const key = this.take(quoted)?.slice(1, -1) ?? this.take(bareKey);
      if (!key || !this.take(/:/y)) throw this.expected("a field's name and a colon");
      if (members.has(key)) throw new SyntaxError(`${key} is given twice`);
      members.set(key, this.value(depth + 1));
    });
    return Object.fromEntries(members);
  }
}

/**
 * @param {string} token
 * @returns {string | {quoted: string}}
 */
function unquote(token) {
  try {
    return JSON.parse(token);
  } catch {
    return { quoted: token }; // the server reads the escapes that only Go has
  }
}
