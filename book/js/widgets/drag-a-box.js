/** @param {HTMLElement} output */
export const dragABox = (output) => /** @type {Element} */ (output.cloneNode(true));
