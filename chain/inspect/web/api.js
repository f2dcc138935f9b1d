// Talks to the server that the page came from.

/** The server's refusal of a request, or its silence. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} field the path of the value at fault, if there is one
   */
  constructor(message, field = "") {
    super(message);
    this.field = field;
  }
}

/**
 * @template Reply
 * @param {string} route
 * @param {Record<string, string>} query
 * @returns {Promise<Reply>}
 */
export function get(route, query = {}) {
  return call(`api/${route}?${new URLSearchParams(query)}`, {});
}

/**
 * @template Reply
 * @param {string} route
 * @param {Record<string, unknown>} body
 * @returns {Promise<Reply>}
 */
export function post(route, body = {}) {
  return call(`api/${route}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

/**
 * @param {string} url
 * @param {RequestInit} init
 */
async function call(url, init) {
  let response, reply;
  try {
    response = await fetch(url, init);
    reply = await response.json();
  } catch {
    throw new Refusal("The server does not answer. Is it still running?");
  }
  if (!response.ok) throw new Refusal(reply.error, reply.field);
  return reply;
}

/**
 * Returns a caught error if it is a Refusal. Any other is a bug, and is thrown on.
 * @param {unknown} error
 */
export function refusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

const pollMilliseconds = 400;

/**
 * Calls load again and again while the page is in view, and returns a function
 * that calls it now. Calls never overlap, so an old reply cannot follow a newer.
 * @param {() => Promise<void>} load
 * @param {HTMLElement} alert shows why load failed
 * @returns {() => Promise<void>}
 */
export function poll(load, alert) {
  let queue = Promise.resolve();
  const attempt = async () => {
    let problem = "";
    try {
      await load();
    } catch (error) {
      problem = refusal(error).message;
    }
    if (alert.textContent !== problem) alert.textContent = problem;
  };
  const refresh = () => (queue = queue.then(attempt, attempt));
  const again = () => setTimeout(() => (document.hidden ? again() : refresh().finally(again)), pollMilliseconds);
  refresh().finally(again);
  return refresh;
}
