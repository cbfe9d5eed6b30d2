/**
 * Holds `anchor` still on the screen while the output above it grows, until the result is called.
 * Browsers do this only for what changes out of sight, and Safari not at all.
 * @param {HTMLElement} anchor
 */
export function pin(anchor) {
  const page = document.documentElement;
  const offset = () => anchor.getBoundingClientRect().top + scrollY;
  let last = offset();
  const correct = () => {
    const moved = offset() - last;
    last += moved;
    const { top, bottom } = anchor.getBoundingClientRect();
    const wasInView = top - moved < innerHeight && bottom - moved > 0;
    if (wasInView) scrollBy({ top: moved, behavior: "instant" });
  };
  const observer = new ResizeObserver(correct);
  observer.observe(document.body);
  page.style.overflowAnchor = "none";
  return () => {
    correct();
    observer.disconnect();
    page.style.overflowAnchor = "";
  };
}
