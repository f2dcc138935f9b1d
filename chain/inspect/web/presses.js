// Makes a double click count as one press. The server often answers so quickly
// that the second click would act again, or land on a button that has just appeared.

/** Two taps this close in time and place are a double tap. */
const doubleTap = { milliseconds: 400, pixels: 30 };

/** @type {MouseEvent | undefined} */
let previous;

/**
 * Reports whether a click continues the one before it. Browsers count a mouse's
 * clicks themselves, but not all of them count taps.
 * @param {MouseEvent} click
 */
function repeats(click) {
  if (click.detail > 1) return true;
  if (!previous || !(click instanceof PointerEvent) || click.pointerType !== "touch") return false;
  const distance = Math.hypot(click.clientX - previous.clientX, click.clientY - previous.clientY);
  return click.timeStamp - previous.timeStamp < doubleTap.milliseconds && distance < doubleTap.pixels;
}

/**
 * Keeps an event from what it would act on, unless that has the attribute data-repeats.
 * @param {string} selector matches the elements that act on it
 * @param {Event} event
 */
function ignore(selector, event) {
  if (!(event.target instanceof Element) || !event.target.closest(`:is(${selector}):not([data-repeats])`)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Ignores the second click of a double click, and the repeats of an Enter key that is held down. */
export function ignoreRepeatedPresses() {
  addEventListener("click", (click) => {
    if (repeats(click)) ignore("button", click);
    previous = click;
  }, { capture: true });
  addEventListener("keydown", (key) => {
    if (key.repeat && key.key === "Enter") ignore("button, input", key);
  }, { capture: true });
}
