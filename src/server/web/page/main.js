// Shows the view that the address names.

import { part } from "./dom.js";
import { Explore } from "./explore.js";
import { Play } from "./play.js";

const views = { explore: new Explore(), play: new Play() };

function route() {
  const current = location.hash === "#play" ? "play" : "explore";
  for (const name of Object.keys(views)) {
    part(name).hidden = name !== current;
    part(`${name}-link`).setAttribute("aria-current", name === current ? "page" : "false");
  }
  document.title = `${part(`${current}-link`).textContent} · Word ladder`;
  views[current].open();
}

addEventListener("hashchange", route);
route();
