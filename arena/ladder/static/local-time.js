// <local-time datetime="2027-02-01T16:00:00Z"> shows that moment in the reader's time zone.
const WORDS = new Intl.DateTimeFormat(undefined, {
  year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
});

customElements.define("local-time", class extends HTMLElement {
  connectedCallback() {
    this.textContent = WORDS.format(new Date(this.getAttribute("datetime")));
  }
});
