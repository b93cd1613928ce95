/** Where a run shows: its progress, and then its results with the ways to take them away. */
import { fill, gettext, ngettext } from "../casino/js/i18n.js";
import { find, html, setText } from "../games/js/dom.js";
import { csvOf } from "./csv.js";
import { twoPlaces, whole } from "./figures.js";
import { resultsOf } from "./results.js";
import { run, stop } from "./runner.js";

/** @import {Finding, Plan, Side} from "./shapes.js" */

const DOUBLE_TAP = 500; // milliseconds, in which the page may have scrolled Stop under a finger

export class Stage {
  /**
   * @param {HTMLElement} element
   * @param {(plan: Plan) => void} onNewSeed
   */
  constructor(element, onNewSeed) {
    this.element = element;
    this.status = find("[data-status]", element);
    this.results = find("[data-results]", element);
    /** @type {HTMLProgressElement} */
    this.bar = find("progress", element);
    /** @type {HTMLInputElement} */
    this.link = find("[data-link]", element);
    this.button = find("[data-act]", element);
    /** @type {Plan | null} */
    this.plan = null;
    /** @type {Side[]} */
    this.sides = [];
    this.startedAt = 0;
    this.onNewSeed = onNewSeed;
    this.button.addEventListener("click", () => this.act());
    this.link.addEventListener("focus", () => this.link.select());
    for (const button of element.querySelectorAll("button[data-csv]")) {
      button.addEventListener("click", () => this.download(button.getAttribute("data-csv") ?? ""));
    }
  }

  /**
   * @param {Plan} plan
   * @param {string} link
   */
  run(plan, link) {
    this.plan = plan;
    this.link.value = link;
    this.startedAt = performance.now();
    this.bar.value = 0;
    this.show("running", gettext("Playing…"), gettext("Stop"));
    run(plan, {
      progress: (done) => {
        this.bar.value = Math.max(done, this.bar.value);
      },
      finish: (findings) => this.finish(plan, findings),
      fail: () => this.giveUp(gettext("The trials could not be run. Check the connection.")),
    });
  }

  /** @param {string} title */
  entitle(title) {
    setText(find("h2", this.element), title);
  }

  clear() {
    stop();
    this.results.replaceChildren();
    this.element.hidden = true;
  }

  bringIntoView() {
    find("h2", this.element).focus({ preventScroll: true });
    this.element.scrollIntoView();
  }

  /** One button stays in one place, and does whatever comes next. */
  act() {
    if (!this.plan || performance.now() - this.startedAt < DOUBLE_TAP) return;
    const { state } = this.element.dataset;
    if (state === "running") {
      stop();
      this.giveUp(gettext("Stopped before the end, so there are no results."));
    } else if (state === "done") {
      this.onNewSeed(this.plan);
    } else {
      this.run(this.plan, this.link.value);
    }
  }

  /**
   * @param {Plan} plan
   * @param {Finding[]} findings
   */
  finish(plan, findings) {
    const seconds = Math.max(0.01, (performance.now() - this.startedAt) / 1000);
    const bets = findings.reduce((all, { crowd }) => crowd.rounds.reduce((a, b) => a + b, all), 0);
    const wasOpen = [...this.results.querySelectorAll("details")].map(({ open }) => open);
    this.sides = plan.setups.map((setup, at) => ({ setup, found: findings[at] }));
    this.results.replaceChildren(...resultsOf(this.sides, plan));
    const sheets = this.results.querySelectorAll("details");
    if (sheets.length === wasOpen.length) {
      for (const [at, sheet] of sheets.entries()) sheet.open = wasOpen[at];
    }
    const words = ngettext(
      "%(bets)s bet in %(seconds)s s · seed %(seed)s",
      "%(bets)s bets in %(seconds)s s · seed %(seed)s",
      bets,
    );
    const figures = { seed: plan.seed, bets: whole(bets), seconds: twoPlaces(seconds) };
    this.show("done", fill(words, figures), gettext("New seed"));
  }

  /** @param {string} why */
  giveUp(why) {
    this.startedAt = performance.now();
    this.results.replaceChildren();
    this.show("stopped", why, gettext("Run again"));
  }

  /**
   * @param {"running" | "done" | "stopped"} state
   * @param {string} status
   * @param {string} action
   */
  show(state, status, action) {
    this.element.hidden = false;
    this.element.dataset.state = state;
    this.results.setAttribute("aria-busy", String(state === "running"));
    setText(this.status, status);
    setText(this.button, action);
  }

  /** @param {string} kind */
  download(kind) {
    if (!this.plan) return;
    const file = new Blob([csvOf(kind, this.sides, this.plan)], { type: "text/csv" });
    const href = URL.createObjectURL(file);
    html("a", { href, download: `lab-${kind}-${this.plan.seed}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari reads it after asking its user
  }
}
