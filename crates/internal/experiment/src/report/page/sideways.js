// Marks whatever is too wide for the screen, so that the style sheet can show that there is more.

/** @param {Element} box */
function mark(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  box.classList.toggle("too-wide", hidden > 1);
  box.classList.toggle("has-more", hidden - box.scrollLeft > 1);
}

// A table also changes size when it is unfolded.
const sizes = new ResizeObserver((changes) => requestAnimationFrame(() => changes.forEach(({ target }) => mark(target))));
for (const box of document.querySelectorAll(".scrolls, nav ul")) {
  sizes.observe(box);
  box.addEventListener("scroll", () => mark(box));
}
