// A tap on a dimmed button asks the move's guard why it is not on offer.

import { PAGE, send } from "../api.js";
import { isolate } from "../isolation.js";
import { element } from "../notices.js";
import { showBubble } from "./bubble.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-why]");
  if (!button) return;
  const beside = button.getBoundingClientRect();
  const asked = send("POST", `${PAGE}/why`, JSON.parse(button.dataset.why), { tries: 2 });
  const { reason } = await asked.catch(({ message }) => ({ reason: message }));
  showBubble(beside, "Not just now", element("p", isolate(reason)));
});
