// Learning a game by playing it. Its terms and hints are fetched once the page is up.

import { send } from "../api.js";
import "./browsing.js";
import { startHints } from "./hints.js";
import { startTerms } from "./terms.js";
import "./why-not.js";
import "./words.js";

send("GET", `/games/${document.body.dataset.game}/guide.json`).then(
  ({ terms, hints }) => {
    startHints(hints);
    startTerms(terms);
  },
  () => {}, // the table plays as well without them
);
