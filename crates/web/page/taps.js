// A tap can put another button under the finger. The second half of a double tap must not press that one.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 16;

export function guardDoubleTaps() {
  /** @type {{ button: Element, event: MouseEvent } | undefined} */
  let last;
  addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button, .button, nav a");
    // A key has no `detail`. The cells of the 2048 board never move, but are drawn anew.
    if (!button || !event.detail || button.closest("#board")) return;
    const isDouble = last && event.timeStamp - last.event.timeStamp < DOUBLE_TAP_MS
      && Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < DOUBLE_TAP_PIXELS;
    if (isDouble && last?.button !== button) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { button, event };
    }
  }, { capture: true });
}
