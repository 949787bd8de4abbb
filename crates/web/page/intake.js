// The ways that a screen is given a file: dropped, pasted, chosen, or the example.

import { find } from "./dom.js";

/**
 * @param {HTMLElement} screen
 * @param {string} example The name of its example file.
 * @param {(file: File) => void} take
 */
export function acceptFiles(screen, example, take) {
  const intake = find(".intake", HTMLElement, screen);
  const chooser = find("input", HTMLInputElement, intake);
  const accept = (/** @type {File | undefined} */ file) => {
    if (!file || screen.hidden) return;
    intake.classList.add("loaded");
    find(".file-name", HTMLElement, intake).textContent = file.name;
    take(file);
  };

  find(".choose", HTMLElement, intake).addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    accept(chooser.files?.[0]);
    chooser.value = "";
  });
  find(".example", HTMLElement, intake).addEventListener("click", async () => {
    const blob = await (await fetch(`/examples/${example}`)).blob();
    accept(new File([blob], example, { type: blob.type }));
  });
  addEventListener("paste", (event) => {
    // A spreadsheet's cells come with a picture of themselves, which is not what a text field is being given.
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (!isTyping || !event.clipboardData?.types.includes("text/plain")) accept(event.clipboardData?.files[0]);
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      screen.classList.toggle("dropping", type === "dragover");
      if (type === "drop") accept(event.dataTransfer.files[0]);
    });
  }
}
