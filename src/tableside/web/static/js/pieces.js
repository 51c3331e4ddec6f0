// The server sends only the pieces of a page that have changed. Each stands in another as <!--name-->.

const MARK = /<!--([0-9a-f]+)-->/g;
const known = new Map();
const regions = new Map();

const whole = (html) => html.replace(MARK, (_, name) => whole(known.get(name)));

// The news with each region's HTML put together.
export function assemble({ pieces = {}, ...news }) {
  for (const [name, html] of Object.entries(pieces)) known.set(name, html);
  for (const [region, html] of Object.entries(news)) {
    if (html !== "" && !html.startsWith?.("<!--")) continue;
    regions.set(region, html);
    news[region] = whole(html);
  }
  forgetUnused();
  return news;
}

function forgetUnused() {
  const used = new Set();
  const visit = (html) => {
    for (const [, name] of html.matchAll(MARK)) {
      used.add(name);
      visit(known.get(name));
    }
  };
  regions.forEach((html) => visit(html));
  for (const name of known.keys()) if (!used.has(name)) known.delete(name);
}
