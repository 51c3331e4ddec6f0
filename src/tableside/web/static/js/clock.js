// A moment in the reader's own time zone. Drawn in a shadow root, where morphing leaves it alone.

const FORMAT = new Intl.DateTimeFormat([], { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

customElements.define(
  "local-time",
  class extends HTMLElement {
    static observedAttributes = ["at"];

    attributeChangedCallback(_name, _was, seconds) {
      (this.shadowRoot ?? this.attachShadow({ mode: "open" })).textContent = FORMAT.format(seconds * 1000);
    }
  },
);
