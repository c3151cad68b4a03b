// One server and one browser for all the tests of a file.

import { after, before } from "node:test";
import { launchBrowser, openPage } from "./browser.js";
import { startServer } from "./server.js";

export function sharedSite() {
  const site = {
    open: (t, address = "", options = {}) =>
      openPage(t, site.browser, `${(options.server ?? site.server).url}/${address}`, options),
  };
  before(async () => {
    site.server = await startServer();
    site.browser = await launchBrowser();
  });
  after(() => Promise.all([site.browser?.close(), site.server?.stop()]));
  return site;
}
