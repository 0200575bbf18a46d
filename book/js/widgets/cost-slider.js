/** @param {HTMLElement} output */
export const costSlider = (output) => /** @type {Element} */ (output.cloneNode(true));
