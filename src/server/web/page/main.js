// Shows the view that the address names.

import { viewOf } from "./common/address.js";
import { part } from "./common/dom.js";
import { keepFocus } from "./common/focus.js";
import { Inquiry } from "./inquiry.js";
import { Play } from "./play/play.js";

const [inquiry, play] = [new Inquiry(), new Play()];

function route() {
  const view = viewOf(location.hash);
  for (const name of ["explore", "survey", "play"]) {
    part(`${name}-link`).setAttribute("aria-current", name === view ? "page" : "false");
  }
  document.title = `${part(`${view}-link`).textContent} · Word ladder`;
  part("play").hidden = view !== "play";
  part("inquiry").hidden = view === "play";
  (view === "play" ? play : inquiry).open();
}

keepFocus(document.body);
// Unlike hashchange, this also fires between two entries that differ only in a long list.
addEventListener("popstate", route);
route();
