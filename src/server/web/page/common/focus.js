// Keeps the keyboard's focus nearby when the focused control is removed or hidden.

/**
 * The focus goes to the nearest ancestor that is still shown, so Tab goes on from there.
 * @param {HTMLElement} root
 */
export function keepFocus(root) {
  /** The focused element, and then its ancestors. @type {HTMLElement[]} */
  let path = [];
  root.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((target) => target instanceof HTMLElement);
  });
  const mend = () => {
    const nearest = path.find((box) => box.isConnected && !box.closest("[hidden], [inert]"));
    if (!nearest || nearest === path[0]) return;
    nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "inert"] };
  new MutationObserver(mend).observe(root, changes);
}
