// Starts the three screens, and shows the one that the address names.

import { startBlotto } from "./blotto/screen.js";
import { find } from "./dom.js";
import { startHeatmap } from "./heatmap/screen.js";
import { startNightKing } from "./night-king.js";

function showScreen() {
  const links = [...document.querySelectorAll("a")].filter((link) => link.closest("nav"));
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    find(`#screen-${link.hash.slice(1)}`).hidden = link !== current;
  }
  document.title = `${current.textContent} · Riddler`;
}

addEventListener("hashchange", showScreen);
showScreen();
startHeatmap();
startBlotto();
startNightKing();
