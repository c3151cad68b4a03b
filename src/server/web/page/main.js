// Shows the view that the address names. No element has a view's bare name as its id, or the browser
// would move the focus to it on loading "#play".

import { viewOf } from "./common/address.js";
import { part } from "./common/dom.js";
import { keepFocus } from "./common/focus.js";
import { markView } from "./common/masthead.js";
import { Inquiry } from "./inquiry.js";
import { Dealer } from "./play/dealer.js";

const [inquiry, dealer] = [new Inquiry(), new Dealer()];

function route() {
  const view = viewOf(location.hash);
  markView(view);
  part("play-view").hidden = view !== "play";
  part("inquiry").hidden = view === "play";
  (view === "play" ? dealer : inquiry).open();
}

keepFocus(document.body);
// Unlike hashchange, this also fires between two entries that differ only in a long list.
addEventListener("popstate", route);
route();
