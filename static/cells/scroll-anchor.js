/**
 * Keep `anchor` at the same place on the screen while the output above it grows, until the returned
 * function is called. Browsers only do this for changes off screen, and Safari never does.
 * @param {HTMLElement} anchor
 */
export function keepInPlace(anchor) {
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
