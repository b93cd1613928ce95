/** The lab's page. Its address always says what is on show, so Back and a reload both work. */
import { fill, gettext } from "../casino/js/i18n.js";
import { find, html, setText } from "../games/js/dom.js";
import { queryOf, readAddress } from "./address.js";
import { whole } from "./figures.js";
import { PlanForm } from "./form.js";
import { MOST, readPlan } from "./plan.js";
import { Stage } from "./stage.js";

/** @import {Fault, Offers} from "./shapes.js" */

/** @type {Offers} */
const offers = JSON.parse(find("#offers").textContent ?? "");
const form = new PlanForm(find("[data-plan]"), offers);
const stage = new Stage(find("[data-trials]"), (plan) =>
  go(queryOf({ ...plan, seed: 1 + Math.floor(Math.random() * 999_999) })),
);
const mangled = find("[data-mangled]");
/** @type {HTMLAnchorElement[]} */
const experiments = [...find("[data-experiments]").querySelectorAll("a")];

/** @param {boolean} isAskedFor false if the reader has only gone back, and keeps their place */
function followAddress(isAskedFor) {
  const asked = readAddress(location.search, offers);
  const plan = asked ? asked.plan : readPlan(form.usual, offers).plan;
  form.write(asked?.fields ?? {});
  form.showFaults(asked?.faults ?? []);
  tellFaults(asked?.faults ?? []);
  const query = plan && queryOf(plan);
  for (const link of experiments) {
    const its = readAddress(link.search, offers)?.plan;
    link.setAttribute("aria-current", String(Boolean(its) && its && queryOf(its) === query));
  }
  // Another language is another page, which must open on the same picture.
  for (const next of document.querySelectorAll(".languages [name=next]")) {
    next.setAttribute("value", location.pathname + location.search);
  }
  if (!plan) return stage.clear();
  const experiment = find("[data-experiments]").querySelector("[aria-current=true] b");
  stage.entitle(experiment?.textContent ?? gettext("What happened"));
  stage.run(plan, `${location.origin}${location.pathname}${query}`);
  if (asked && isAskedFor) stage.bringIntoView();
}

/** @param {Fault[]} faults */
function tellFaults(faults) {
  const lines = faults.map(({ name, message }) =>
    html("li", {}, name ? `${form.labelOf(name)}: ${message}` : message),
  );
  find("ul", mangled).replaceChildren(...lines);
  mangled.hidden = faults.length === 0;
}

/** @param {string} query */
function go(query) {
  if (query !== location.search) history.pushState(null, "", query);
  followAddress(true);
}

function runTheForm() {
  const { plan, faults } = readPlan(form.read(), offers);
  form.showFaults(faults);
  if (plan) go(queryOf(plan));
  else form.leadTo(faults[0].name);
}

form.element.addEventListener("submit", (event) => {
  event.preventDefault();
  runTheForm();
});
for (const link of experiments) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.search);
  });
}
find("[data-change]").addEventListener("click", () => {
  form.control("game").focus({ preventScroll: true });
  form.element.scrollIntoView();
});
addEventListener("popstate", () => followAddress(false));

const largest = gettext(
  "The largest run is %(players)s players or %(rounds)s rounds, and %(bets)s bets in each set-up.",
);
const most = Object.entries(MOST).map(([name, count]) => [name, whole(count)]);
setText(find("[data-largest]"), fill(largest, Object.fromEntries(most)));
find("[data-run]").removeAttribute("disabled");
followAddress(true);
