/** @param {HTMLElement} output */
export const paintAMask = (output) => /** @type {Element} */ (output.cloneNode(true));
